// Usage: node validate.cjs FILE.glb, with the Khronos validator on NODE_PATH. Prints its errors, and fails if it has any.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

validateBytes(new Uint8Array(readFileSync(process.argv[2]))).then(({ issues }) => {
  console.log(issues.messages.filter(({ severity }) => severity === 0).slice(0, 10));
  process.exitCode = Math.min(issues.numErrors, 1);
});
