// Drives estate-mcp with the official TypeScript client, which checks each result against its tool's schema.
// Usage: node check.mjs PROGRAM SHOP_JSON
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [command, shop] = process.argv.slice(2);
copyFileSync(shop, "graph.json");
const client = new Client({ name: "check", version: "1" });
await client.connect(new StdioClientTransport({ command, args: ["--map", "graph.json"] }));

async function call(name, args) {
  const result = await client.callTool({ name, arguments: args });
  assert.ok(!result.isError, result.content[0]?.text);
  assert.ok(result.structuredContent.map.age_seconds >= 0);
  return result.structuredContent;
}
const services = (rows) => rows.map((row) => row.service);

try {
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name), ["consumers", "dependencies", "diff", "fields", "gaps", "impact", "query", "service"]);
  assert.ok(tools.every((tool) => tool.annotations.readOnlyHint && tool.outputSchema));

  const impact = await call("impact", { service: "payments-api", path: "/v2/charge" });
  assert.deepEqual(services(impact.rows), ["checkout", "ios-app", "mailer"]);
  assert.ok(impact.expand_and_contract);
  const consumers = await call("consumers", { service: "payments-api", method: "POST", path: "/v2/charge" });
  assert.deepEqual(consumers.rows[0].evidence, ["checkout/pay.ts:12"]);
  assert.deepEqual(services(consumers.maybe), ["admin"]);
  assert.deepEqual(services((await call("dependencies", { service: "checkout" })).rows), ["cart", "payments-api"]);
  assert.equal((await call("service", { service: "ledger" })).ship, "legacy");

  const unknown = await client.callTool({ name: "impact", arguments: { service: "ledgr" } });
  assert.ok(unknown.isError);
  assert.match(unknown.content[0].text, /did you mean ledger/);

  writeFileSync("graph.json", readFileSync(shop, "utf8").replaceAll("api.stripe.com", "cards.example.com"));
  assert.equal((await call("query", { query: "externals" })).rows[0].value, "cards.example.com");
  console.log("estate-mcp works with the TypeScript client");
} finally {
  await client.close();
}
