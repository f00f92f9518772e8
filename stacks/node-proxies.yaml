format: 1
name: node-proxies
summary: http-proxy-middleware, express-http-proxy, Fastify's proxy, Next.js rewrites and others that pass requests on.
language: javascript
coverage: partial
why: A rewrite that is written as a function is worked out from the routes of the upstream.
rules:
  - match:
      - "$router.use|all($prefix, createProxyMiddleware|legacyCreateProxyMiddleware|proxy(target: $upstream, pathRewrite: $rewrite?))"
      - "$router.use|all($prefix, $_, createProxyMiddleware|proxy(target: $upstream, pathRewrite: $rewrite?))"
    named: &routers [app, server, fastify]
    where: {rewrite: given}
    proxy: {router: $router, prefix: $prefix, upstream: $upstream, edits: $rewrite}
  - match:
      - "$router.use|all($prefix, createProxyMiddleware|legacyCreateProxyMiddleware|proxy(target: $upstream))"
      - "$router.use|all($prefix, $_, createProxyMiddleware|proxy(target: $upstream))"
      - "createProxyMiddleware|legacyCreateProxyMiddleware($prefix, $_, target: $upstream)"
      - "createProxyMiddleware|legacyCreateProxyMiddleware|createProxyServer|createProxy(target: $upstream, pathFilter: $prefix?, pathRewrite: $rewrite?)"
      - "*roxy.web|ws($_, $_, target: $upstream)"
    named: *routers
    proxy: {router: $router, prefix: $prefix, upstream: $upstream, edits: $rewrite}
  - match: proxyRequest|sendProxy($_, $upstream)
    proxy: {upstream: $upstream}
  - match: ["$router.use|all($prefix, *roxy($upstream))", "$router.use|all($prefix, $_, *roxy($upstream))"]
    imports: [express-http-proxy, koa-better-http-proxy]
    named: *routers
    proxy: {router: $router, prefix: $prefix, upstream: $upstream, replacement: '""'}
  # Options that are put together elsewhere.
  - match: $router.use|all($prefix, createProxyMiddleware|legacyCreateProxyMiddleware|proxy($options))
    imports: [http-proxy-middleware]
    where: {options: not text}
    named: *routers
    proxy: {router: $router, prefix: $prefix, upstream: $options.target, edits: $options.pathRewrite}
  - match: "$_.register($_, upstream: $upstream, prefix: $prefix?, rewritePrefix: $replacement?)"
    proxy: {prefix: $prefix, upstream: $upstream, replacement: $replacement or ""}
  - line: {contains: rewrites, pattern: 'source:\s*.(?P<prefix>/[^''"`\n]*).,\s*destination:\s*(?P<to>[^\s][^/\n][^,\n]*?),?\s*\}(?:\s|[,\]])'}
    file: next\.config\.
    proxy: {prefix: 'edit($prefix, "/[:(].*", "")', upstream: 'edit(code($to), "/:[a-z].*", "")', replacement: '""'}
examples:
  - code: |
      const proxy = require('express-http-proxy');
      app.use('/hats', createProxyMiddleware({ target: 'http://hats', pathRewrite: { '^/hats': '' } }));
      app.use('/caps', auth, createProxyMiddleware({ target: process.env.CAPS_URL }));
      app.use('/felt', proxy('http://felt'));
      fastify.register(httpProxy, { upstream: 'http://pins', prefix: '/pins', rewritePrefix: '/v1' });
    gives: [proxy /hats to http://hats with ^/hats=, "proxy /caps to ${CAPS_URL}", proxy /felt to http://felt as /, proxy /pins to http://pins as /v1]
  - code: |
      app.use(createProxyMiddleware({ pathFilter: '/pins', target: 'http://pins' }));
      app.use(createProxyMiddleware('/caps', { target: 'http://caps' }));
      app.use(createProxyMiddleware({ target: 'http://hats' }));
    gives: [proxy /pins to http://pins, proxy /caps to http://caps, proxy / to http://hats]
  - file: next.config.js
    code: |
      module.exports = {
        rewrites: async () => [{ source: '/api/:path*', destination: `${process.env.API_URL}/v1/:path*` }, { source: '/a', destination: '/b' }],
        redirects: async () => [{ source: '/blog', destination: 'http://blog', permanent: true }],
      };
    gives: ["proxy /api to ${API_URL}/v1 as /"]
  - code: |
      const { createProxyMiddleware } = require('http-proxy-middleware');
      const to = (target) => ({ target, changeOrigin: true });
      app.use('/hats', createProxyMiddleware(to('http://hats')));
    gives: [proxy /hats to http://hats]
  - code: |
      const app = require('express')();
      const proxy = require('http-proxy').createProxyServer();
      app.all('/hats/*', (req, res) => proxy.web(req, res, { target: 'http://hats' }));
      app.get('/caps/*', async (req, res) => res.send(await fetch(`${process.env.CAPS_URL}${req.url}`)));
      app.get('/pins/:id', async (req, res) => res.send(await fetch(`http://pins/pins/${req.params.id}`)));
      export const rest = defineEventHandler((event) => proxyRequest(event, 'http://felt'));
    gives:
      - proxy /hats to http://hats
      - "proxy GET /caps to ${CAPS_URL}"
      - route GET /pins/{id}
      - call GET http://pins/pins/{id}
      - proxy / to http://felt
