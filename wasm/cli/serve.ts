import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { InputError } from "../api/errors.js";
import { parseNumber } from "./numbers.js";
import { print } from "./output.js";

const loopback = "127.0.0.1";
const usualPort = 8642;

async function serve({ port }: { port?: number }): Promise<void> {
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port < 2 ** 16)) {
    throw new InputError(`A port is a whole number from 0 to 65535, not ${port}.`);
  }
  // Loaded here, so that the other commands start sooner.
  const { createServer } = await import("node:http");
  const { default: serveStatic } = await import("serve-static");
  const site = fileURLToPath(new URL("../../dist", import.meta.url));
  const sendFile = serveStatic(site, {
    redirect: false,
    setHeaders: (reply) => reply.setHeader("Cache-Control", "no-cache"),
  });
  const server = createServer((request, reply) =>
    sendFile(request, reply, (error) => {
      if (reply.headersSent) return void reply.destroy();
      for (const name of reply.getHeaderNames()) reply.removeHeader(name);
      reply.writeHead(error?.statusCode ?? 404, error?.headers).end();
    }),
  );
  const listen = (wanted: number): Promise<unknown> =>
    once(server.listen(wanted, loopback), "listening");
  await listen(port ?? usualPort).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    if (port === undefined) return listen(0);
    throw new InputError(`Port ${port} is in use. Choose another, or --port 0 for any free one.`);
  });
  const bound = server.address() as AddressInfo;
  print(`phylodpp is at http://${bound.address}:${bound.port}/\n`);
}

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description(`serve the page on ${loopback}`)
    .option("--port <number>", `default: ${usualPort}, or a free one if that is taken`, parseNumber)
    .action(serve);
}
