"use client";
import { useEffect, useState } from "react";
import { page } from "../src/page.js";

export function Client() {
  const [text, setText] = useState("");
  useEffect(() => void page().then(setText), []);
  return <output>{text}</output>;
}
