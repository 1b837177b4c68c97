// WebKit, which lays pages out as Safari does, driven over WebDriver on a display of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "./club.js";

/** Returns as much of Playwright's page as the tests use. It ends with the test t, and keeps its files in home. */
export async function openWebKit(t, home) {
  const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1600x1400x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(display.stdout, "data");
  const port = await freePort();
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY: `:${Number(number)}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  let session = `http://127.0.0.1:${port}/session`;
  t.after(async () => {
    await fetch(session, { method: "DELETE", signal: AbortSignal.timeout(10_000) }).catch(() => {});
    driver.kill();
    display.kill();
  });
  const call = async (path, body) => {
    const answer = await fetch(session + path, { method: body ? "POST" : "GET", body: JSON.stringify(body), signal: AbortSignal.timeout(120_000) });
    const { value } = await answer.json();
    assert.ok(answer.ok, value?.message);
    return value;
  };
  // The driver does not say when it listens.
  while (driver.exitCode === null && !(await fetch(`http://127.0.0.1:${port}/status`).catch(() => {}))) await sleep(50);
  session += `/${(await call("", { capabilities: {} })).sessionId}`;
  await call("/window/rect", { width: 1400, height: 1300 });
  return {
    goto: (url) => call("/url", { url }),
    evaluate: (run, argument = null) => call("/execute/sync", { script: `return (${run})(...arguments)`, args: [argument] }),
    screenshot: async () => Buffer.from(await call("/screenshot"), "base64"),
  };
}
