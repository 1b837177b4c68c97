// A real tmge server on a scratch ledger, and the phones and desktops that visit it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";
import { Visitor } from "./visitor.js";

const tmge = path.resolve(import.meta.dirname, "../../bin/tmge");

export const phone = { viewport: { width: 390, height: 750 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const smallPhone = { ...phone, viewport: { width: 320, height: 520 } };
export const desktop = { viewport: { width: 1280, height: 800 } };
/** Makes a test quick, where the motion is not what it is about. */
export const calm = { reducedMotion: "reduce" };

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP club.test 127.0.0.1"] });
}

export async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class Club {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "tmge-browser-"));
  env = { PATH: process.env.PATH, HOME: this.folder, TMGE_DB: path.join(this.folder, "tmge.db"), LANG: "C.UTF-8" };
  visitors = [];
  program = tmge;
  // The server picks its ports, and keeps them when it is started again.
  sshPort = 0;
  port = 0;

  static async open(browser, ...flags) {
    const club = Object.assign(new Club(), { browser, flags });
    await club.start();
    return club;
  }

  async start() {
    const args = ["serve", "--listen", `127.0.0.1:${this.sshPort}`, "--http", `127.0.0.1:${this.port}`, ...this.flags];
    this.server = spawn(this.program, args, { env: this.env, stdio: ["ignore", "pipe", "ignore"] });
    let said = "";
    for await (const chunk of this.server.stdout.iterator({ destroyOnReturn: false })) {
      said += chunk;
      if (!said.includes("Ctrl-C")) continue;
      this.sshPort = Number(said.match(/Listening on 127\.0\.0\.1:(\d+)/)[1]);
      this.port = Number(said.match(/(?:play at: +http:\/\/|HTTP listens on: +)127\.0\.0\.1:(\d+)/)[1]);
      return;
    }
    assert.fail(`the server did not start: ${said}`);
  }

  async kill() {
    this.server.kill("SIGKILL");
    await once(this.server, "exit");
  }

  /** Replaces the server with one whose script differs by a comment. */
  async upgrade() {
    const bytes = fs.readFileSync(tmge);
    const comment = bytes.indexOf("// Maps each family of games");
    assert.ok(comment > 0);
    bytes.write("// MAP", comment);
    this.program = path.join(this.folder, "newer");
    fs.writeFileSync(this.program, bytes, { mode: 0o755 });
    await this.kill();
    await this.start();
  }

  /** Ends the club, and fails if any page met an error. */
  async close() {
    for (const { context } of this.visitors) await context.close();
    await this.kill();
    fs.rmSync(this.folder, { recursive: true });
    assert.deepEqual(
      this.visitors.flatMap(({ errors }) => errors),
      [],
    );
  }

  tmge(...args) {
    return execFileSync(tmge, args, { env: this.env, encoding: "utf8", stdio: "pipe" });
  }

  /** Fills the ledger with made-up players' games, a knock-out and a league. */
  simulate(games, players) {
    this.tmge("simulate", `--db=${this.env.TMGE_DB}`, `--games=${games}`, `--players=${players}`, "--days=60", "--seed=1", "--quest", "--events");
  }

  json(...args) {
    return JSON.parse(this.tmge(...args, "--format", "json"));
  }

  /** Returns a browser that has opened a new invitation, and not yet accepted it. */
  async invite(name, device) {
    const { url } = this.json("club", "invite", name, "--link");
    const context = await this.browser.newContext(device);
    const visitor = new Visitor(context, await context.newPage(), url.replace(/join\/.*/, ""), device);
    this.visitors.push(visitor);
    await visitor.page.goto(url);
    return visitor;
  }

  async join(name, device) {
    const visitor = await this.invite(name, device);
    await visitor.press(`Join as ${name}`);
    await visitor.page.waitForURL(/\/play\//);
    return visitor;
  }

  /** Starts the real ssh as a member, who is added with a key of their own. */
  ssh(name, ...command) {
    const key = path.join(this.folder, `${name}.key`);
    if (!fs.existsSync(key)) {
      execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
      this.tmge("club", "add", name, `${key}.pub`);
    }
    const options = [
      "IdentitiesOnly=yes",
      "IdentityAgent=none",
      "StrictHostKeyChecking=accept-new",
      `UserKnownHostsFile=${key}.hosts`,
      "LogLevel=ERROR",
    ];
    const args = [
      "-F",
      os.devNull,
      "-T",
      "-i",
      key,
      "-p",
      String(this.sshPort),
      ...options.flatMap((option) => ["-o", option]),
      "127.0.0.1",
      ...command,
    ];
    return new Terminal(spawn("ssh", args, { env: this.env }));
  }
}

class Terminal {
  #unread = "";

  constructor(child) {
    this.child = child;
    for (const output of [child.stdout, child.stderr]) {
      output.on("data", (chunk) => {
        this.#unread += chunk;
        child.emit("said");
      });
    }
  }

  type(line) {
    this.child.stdin.write(`${line}\n`);
  }

  /** Waits for output that matches, and drops all up to its end. */
  async expect(pattern) {
    const signal = AbortSignal.timeout(60_000);
    while (!pattern.test(this.#unread)) await once(this.child, "said", { signal }).catch(() => assert.fail(`no ${pattern} in: ${this.#unread}`));
    const match = this.#unread.match(pattern);
    this.#unread = this.#unread.slice(match.index + match[0].length);
    return match;
  }
}
