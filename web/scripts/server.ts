import { context } from "esbuild";

export interface Server {
  address: string;
  stop(): Promise<void>;
}

/** Serves a folder's files to this machine alone. Port 0 is any that is free. */
export async function serve(folder: string, port: number): Promise<Server> {
  const server = await context({});
  const bound = await server.serve({ servedir: folder, host: "127.0.0.1", port });
  return { address: `http://127.0.0.1:${bound.port}/`, stop: () => server.dispose() };
}
