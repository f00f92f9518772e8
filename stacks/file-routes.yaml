format: 1
name: file-routes
summary: The routes that Next.js, SvelteKit, Nuxt and Astro take from the names of files.
language: javascript
coverage: strong
why: A handler of the pages router answers every verb, whichever it tests for.
rules:
  - match: function $verb:GET|POST|PUT|PATCH|DELETE|HEAD
    file: &handlers '(?:^|/)(?:app|src/routes)(?P<path>(?:/[^/]+)*?)/(?:route|\+server)\.[jt]sx?$'
    route: {router: $file, method: $verb, path: &path '"/" + edit(edit(edit($path, "/(\([^/]*\)|@[^/]*|index$)", ""), "\[+\.\.\.(\w*)\]+", "{${1}...}"), "\[+(\w+)[^\]]*\]+", "{${1}}")'}
  - line: {contains: export, pattern: '(?m)(?:^export const |\bas )(?P<verb>GET|POST|PUT|PATCH|DELETE)\b'}
    file: *handlers
    route: {router: $file, method: $verb, path: *path}
  - match: file
    file: '(?:^|/)pages(?P<path>/api/(?:[^/]+/)*(?:[^/_.][^/.]*|\[+\.\.\.\w+\]+))\.[jt]sx?$'
    route: {router: $file, path: *path}
  - match: defineEventHandler|defineCachedEventHandler|eventHandler(...)
    file: '(?:^|/)server(?:/routes)?(?P<path>/.+?)(?:\.(?P<verb>get|post|put|patch|delete))?\.[jt]s$'
    route: {router: $file, method: $verb, path: *path}
  - match: useRuntimeConfig(...)
    value: settings()
examples:
  - files:
      src/app/(shop)/api/carts/[id]/route.ts: |
        export async function GET() {}
        export const PUT = guarded(save);
      app/cart/load.ts: export function GET() {}
      pages/api/files/[...path].ts: export default handler;
      pages/api/cart/index.js: export default handler;
      src/routes/hats/+server.js: export const POST = async () => {};
      server/api/hats/[id].delete.ts: export default defineEventHandler(() => $fetch(useRuntimeConfig().hatsUrl + '/old'));
    gives:
      - route GET /api/carts/{id}
      - route PUT /api/carts/{id}
      - route ANY /api/files/{path...}
      - route ANY /api/cart
      - route POST /hats
      - route DELETE /api/hats/{id}
      - call GET ${hatsUrl}/old
