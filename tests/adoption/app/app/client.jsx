"use client";
import { useEffect, useState } from "react";
import { job } from "../src/job.js";

export function Client() {
  const [text, setText] = useState("");
  useEffect(() => void job().catch(String).then(setText), []);
  return <output>{text}</output>;
}
