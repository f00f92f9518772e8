package synth

var express = stack{
	fixed: []File{
		{Path: "package.json", Text: `{
  "name": "@acme/%[1]s",
  "private": true,
  "main": "src/server.js",
  "scripts": { "start": "node src/server.js", "test": "jest" },
  "dependencies": { %[4]s"axios": "^1.7.7", "express": "^4.19.2", "pino": "^9.4.0" },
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
	routes: File{Path: "src/routes.js",
		Text: "const router = require('express').Router();\nconst flows = require('./flows');\n%[4]s\nmodule.exports = router;\n"},
	route: `
router.%[3]s('%[4]s', async (req, res) => {
%[6]s  res.json({ id: req.params.id, status: 'open', total: %[5]d });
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
	chains: &chainForms{
		file:  File{Path: "src/flows.js", Text: "'use strict';\n\n%[4]s"},
		use:   "const %[1]s = require('./clients/%[1]s');\n",
		start: "  await flows.step%[1]d_%[2]d(req.params.id);\n",
		step:  "\nasync function step%[1]d_%[2]d(id) {\n  await step%[1]d_%[3]d(id);\n}\nexports.step%[1]d_%[2]d = step%[1]d_%[2]d;\n",
		read: `
async function step%[1]d_%[2]d(id) {
  const body = await %[4]s.send%[1]d(id);
  if (!body.%[5]s) {
    throw new Error('incomplete');
  }
}
exports.step%[1]d_%[2]d = step%[1]d_%[2]d;
`,
	},
	library: &libraryForms{
		suffix: "-js",
		files: []File{
			{Path: "index.js", Text: "const axios = require('axios');\n%[4]s"},
			{Path: "package.json", Text: `{"name": "@acme/%[1]s", "version": "1.0.0", "main": "index.js", "dependencies": {"axios": "^1.7.7"}}`},
		},
		export:     "\nexports.request%[5]d = async (base, id) => (await axios.%[3]s(`${base}%[4]s`)).data;\n",
		dependency: `"@acme/%[1]s": "1.0.0", `,
		client:     "const kit = require('@acme/%[1]s');\n",
		call:       "\nexports.send%[1]d = (id) => kit.request%[2]d(base, id);\n",
	},
}
