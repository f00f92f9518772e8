package synth

var express = stack{
	fixed: []File{
		{Path: "package.json", Text: `{
  "name": "%[1]s",
  "private": true,
  "main": "src/server.js",
  "scripts": { "start": "node src/server.js", "test": "jest" },
  "dependencies": { "axios": "^1.7.7", "express": "^4.19.2", "pino": "^9.4.0" },
  "devDependencies": { "jest": "^29.7.0" }
}
`},
		{Path: "Dockerfile", Text: "FROM node:22\nCOPY . .\nEXPOSE 8080\nCMD [\"node\", \"src/server.js\"]\n"},
		{Path: "src/server.js", Text: `const express = require('express');
const routes = require('./routes');

const app = express();
app.use(express.json());
app.use(routes);
app.listen(8080);
`},
	},
	routes: File{Path: "src/routes.js", Text: "const router = require('express').Router();\n%[4]s\nmodule.exports = router;\n"},
	route: `
router.%[3]s('%[4]s', async (req, res) => {
  res.json({ step: %[5]d, id: req.params.id });
});
`,
	client:     File{Path: "src/clients/%[2]s.js", Text: "const axios = require('axios');\n\n%[4]s"},
	configured: "const base = process.env.%[1]s;\n",
	literal:    "const base = '%[1]s';\n",
	call:       "\nexports.send%[5]d = async (id) => {\n  const response = await axios.%[3]s(`${base}%[4]s`);\n  return response.data;\n};\n",
	routeID:    ":id", callID: "${id}",
	source: File{Path: "src/%[5]s/%[2]s.js", Text: "'use strict';\n\nconst log = require('pino')({ name: '%[2]s' });\n%[4]s"},
	logic: []string{`
/** Works out the total of a %[2]s from its open %[4]s. */
exports.%[1]s%[3]s%[5]d = function (%[2]s, options = {}) {
  const open = %[2]s.%[4]s.filter((item) => item.status !== 'closed');
  if (open.length === 0) {
    throw new RangeError('a %[2]s needs %[4]s');
  }
  return open.reduce((sum, item) => sum + item.amount * (options.rate ?? 1), 0);
};
`, `
exports.%[1]s%[3]s%[5]d = async (cache, id) => {
  // A miss is usual after a restart.
  const %[2]s = await cache.get('%[2]s:' + id);
  log.debug({ id, found: Boolean(%[2]s) }, 'looked up %[4]s');
  return { ...%[2]s, checkedAt: new Date().toISOString() };
};
`},
	test: File{Path: "test/%[5]s/%[2]s.test.js", Text: "const subject = require('./subject');\n%[4]s"},
	check: `
test('can %[1]s %[2]s %[5]d', () => {
  expect(subject.%[1]s%[3]s({ %[4]s: [{ amount: 2 }] })).toEqual(2);
});
`,
	ignore: "node_modules/\ncoverage/\ndist/\n*.log\n.DS_Store\n.idea/\n.npm\n*.tgz\n",
}
