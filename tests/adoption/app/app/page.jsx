import { job } from "../src/job.js";
import { Client } from "./client.jsx";

export const dynamic = "force-dynamic";

export default async function Page() {
  return (
    <main>
      <p id="server">{await job()}</p>
      <Client />
    </main>
  );
}
