// Serves dist/ on the port that is given.

import { serve } from "./server";

try {
  const { address } = await serve("dist", Number(process.argv[2]));
  console.log(`The playground is at ${address} until you press Ctrl-C.`);
} catch (error) {
  console.error(`Cannot serve the playground: ${(error as Error).message}`);
  process.exit(1);
}
