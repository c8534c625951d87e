// A tour of the page in Firefox and in WebKit. tour.mjs drives it from inside, so no driver is needed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { serve, serveFile } from "./browser.mjs";

// With a proxy that is the test's own server, Firefox reaches nothing but that.
function firefox(url, home) {
  const settings = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.http_port": Number(new URL(url).port),
    "network.proxy.ssl_port": Number(new URL(url).port),
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
  };
  const lines = Object.entries(settings).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
  );
  writeFileSync(join(home, "user.js"), lines.join("\n"));
  return ["firefox-esr", "--headless", "--no-remote", "--profile", home, url];
}

function webKit(url) {
  const places = readdirSync("/usr/lib").flatMap((folder) =>
    ["4.0", "4.1"].map((version) => `/usr/lib/${folder}/webkit2gtk-${version}/MiniBrowser`),
  );
  return ["xvfb-run", "-a", places.find(existsSync), url];
}

for (const commandFor of [firefox, webKit])
  test(`the tour in ${commandFor.name}`, { timeout: 180000 }, async (t) => {
    let [hasFailed, finish] = [false, undefined];
    const verdict = new Promise((resolve) => (finish = resolve));
    const { server, site } = await serve(async (request, response) => {
      const send = (type, body) => response.writeHead(200, { "Content-Type": type }).end(body);
      if (request.url.endsWith("/verdict")) finish(await text(request));
      else if (request.url.endsWith("/tour"))
        send("text/html", '<script type="module" src="tour.mjs"></script><body>');
      else if (request.url.endsWith("/tour.mjs"))
        send("text/javascript", readFileSync(new URL("tour.mjs", import.meta.url)));
      else if (request.url.endsWith("/checkers.wasm") && !hasFailed)
        hasFailed = response.writeHead(503).end();
      else await serveFile(request, response);
    });
    const home = mkdtempSync(join(tmpdir(), "bough-"));
    const [program, ...args] = commandFor(`${site}tour`, home);
    const browser = spawn(program, args, {
      detached: true,
      stdio: "ignore",
      env: { ...process.env, HOME: home },
    });
    browser.on("exit", (status) => finish(`the browser ended with ${status}`));
    t.after(() => {
      if (browser.exitCode === null) process.kill(-browser.pid);
      server.closeAllConnections();
      server.close();
      rmSync(home, { recursive: true, force: true, maxRetries: 9 });
    });
    assert.equal(await verdict, "ok");
  });
