// Usage: node validate_glb.js FILE.glb...
// Fails if the Khronos validator finds an error in any file.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import validator from "gltf-validator";

const files = process.argv.slice(2);
let errors = 0;
for (const file of files) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
  for (const { code, pointer } of issues.messages.filter((message) => message.severity === 0)) {
    console.log(`${basename(file)}: ${code} at ${pointer}`);
  }
  errors += issues.numErrors;
}
console.log(`Khronos validator: ${errors} errors in ${files.length} files`);
process.exitCode = errors > 0 || files.length === 0 ? 1 : 0;
