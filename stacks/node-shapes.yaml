format: 1
name: node-shapes
summary: Bodies and queries in Express, Koa, Fastify, Hono, Nest, Next and Lambda handlers, from types, literals, class-validator, zod, Joi and Yup.
language: javascript
coverage: partial
why: Mapped and conditional types are not read.
rules:
  - match: "@Body($n?)"
    on: param
    wire: {from: body, name: $n}
  - match: "@Query($n?)"
    on: param
    where: {n: literal}
    wire: {from: query, name: $n, lenient: yes}
  - match: "@Query|Queries"
    on: param
    wire: {from: query}
  - match: "@Req|Res|Request|Response"
    on: param
    wire: {from: exchange}
  - match: "@Get|Post|Put|Patch|Delete"
    on: function
    wire: {result: yes}
  - match: "@IsOptional|Optional|ApiPropertyOptional"
    wire: {optional: yes}
  - match: "@ZodSerializerDto|Serialize($t)"
    wire: {type: $t}
  - match: ["@ApiOkResponse|ApiCreatedResponse|ZodResponse(type: $t)", "@ApiResponse(status: $status?, type: $t)"]
    where: {status: not named 4*|5*|bad_*|not_*|unauthorized|forbidden|conflict|internal_*}
    wire: {hint: $t}
  - match: "@Exclude"
    on: field
    wire: {ignore: yes}
  - match: "@Expose(name: $n)"
    wire: {name: $n}

  - match: ["$_:Response|NextResponse.json($body, object(status: $status))", "$_:Response|NextResponse.json($body)"]
    answers: {body: $body, status: $status}
  - match: ["$res.status|code($status).json|send($body)", "$res.json($body, $status)", "$res.json|jsonp|send|end($body)"]
    answers: {to: $res, status: $status, body: $body}
  - match: $res.status|code|writeHead($status)
    answers: {to: $res, status: $status}
  - match: Object.assign($first, $second)
    form: {into: $first, of: $second}
  - match: Joi.validate|attempt($data, $t)
    takes: {of: $data, type: $t}
  - match: $t.parse|safeParse|parseAsync|validate|validateAsync|validateSync($data)
    takes: {of: $data, type: $t}
  - match: ['zValidator|vValidator|tbValidator("json", $t)', "celebrate(body: $t)"]
    takes: {from: body, type: $t}
  - match: ['zValidator|vValidator|tbValidator("query", $t)', "celebrate(query: $t)"]
    takes: {from: query, type: $t}
  - match: plainToInstance|plainToClass($t, $data)
    takes: {of: $data, type: $t}
shapes:
  required: true
  assigned: true
  types:
    string: [string, String, Date, date, toISOString]
    integer: [bigint, Type.Integer, parseInt]
    number: [number, Number]
    boolean: [boolean, Boolean, bool]
    nothing: [void, never, "null", undefined]
    failure: [err, error, e]
    list: [Array, ReadonlyArray, array, Set]
    map: [Record, record, Map]
    optional: [optional, Type.Optional]
    wrapper: [Promise, Observable, Readonly, Required, NonNullable, Awaited, infer, input, output, TypeOf, InferType, Static, object, strictObject,
      lazy, createZodDto, Type.Object]
    union: [union, discriminatedUnion, Type.Union]
    literal: [enum, nativeEnum, literal, Type.Literal, Type.Enum]
    partial: [Partial, PartialType]
    pick: [Pick, PickType]
    omit: [Omit, OmitType]
    both: [IntersectionType, intersection, Intersect, Composite]
    plain: [Object]
    exchange: ["*Request", "*Response", FastifyReply, Context, "APIGateway*", IncomingMessage]
  calls:
    same: [filter, sort, slice, reverse, flat, catch, finally, toString, lean, exec, toObject, toJSON, bind, schema]
    item: [find, at, pop, shift]
    maps: [map, flatMap, then]
    maps_items: [map, flatMap, forEach]
    counts: [length]
    passes: [JSON.stringify, JSON.parse, Promise.resolve, Promise.all, Object.freeze, Buffer.from, Array.from, structuredClone, cloneDeep, Object.fromEntries]
    gets: [get, getAll]
    adds: [push, unshift]
    merges: [Object.assign, concat, extend, merge, append]
    flattens: [flat, reduce]
    lacks: [isEmpty, isNil]
    shows: [length, trim]
    checks: ["validate*"]
    implied: [toJSON]
    optional: [optional, nullish, default, notRequired]
    required: [required]
    partial: [partial]
    picks: [pick]
    omits: [omit]
    allows: [valid, oneOf, only]
    holds: [items, of, keys, shape, array]
  options:
    lenient: ["*joi", yup]
  request:
    within: [request, req, nextUrl]
    body: [body, payload, json]
    query: [query, querystring, searchParams, queryStringParameters, multiValueQueryStringParameters]
    parameter: [query]
    schema: [schema, request, content, application/json]
    response: [response, responses]
    status: [statusCode]
examples:
  - file: boats.ts
    code: |
      import { Controller, Post, Get } from '@nestjs/common';
      type Rig = 'sloop' | 'ketch';
      interface Hull { length: number; rig?: Rig }
      class NewBoat {
        @Expose({ name: 'boat_name' }) name: string;
        @IsOptional() hull: Omit<Hull, 'rig'>;
        @Exclude() key: string;
      }
      @Controller('boats')
      class Boats {
        @Post()
        async add(@Body() boat: NewBoat, @Query('berth') berth: string): Promise<Hull & { id: number }> { return save(boat); }
        @Get()
        list(@Query() hull: Hull, @Req() req) { return { moored: req.query.all }; }
      }
    shapes:
      - "POST /boats query {berth: string}"
      - "POST /boats request {boat_name!: string, hull: {length!: number}}"
      - "POST /boats response {id!: number, length!: number, rig: ketch|sloop}"
      - "GET /boats query {all: ?, length!: number, rig: ketch|sloop}"
      - "GET /boats response {moored!: ?}"
  - code: |
      const { z } = require('zod');
      const app = require('express')();
      const Trip = z.object({ port: z.string().min(1), crew: z.array(z.object({ age: z.number() })).optional(), tide: z.enum(['low', 'high']) });
      class Log { day: string }
      const shown = (trip) => ({ port: 'x', ...{ days: 2 } });
      app.post('/trips', (req, res) => {
        const trip = Trip.parse(req.body);
        if (!trip) return res.status(422).json({ why: 'no' });
        res.json([trip].map(shown));
      });
      app.put('/trips', (req, res) => {
        const { port, cargo } = req.body;
        res.status(200);
        res.send({ heavy: cargo.tons > 1 });
      });
      app.patch('/trips', (req) => Response.json({ day: plainToInstance(Log, req.body).day }));
    shapes:
      - "POST /trips request {crew: [{age!: number}], port!: string, tide!: high|low}"
      - "POST /trips response [{days!: integer, port!: string}]"
      - "PUT /trips request {cargo: {tons: ?}, port: ?}"
      - "PUT /trips response {heavy!: ?}"
      - "PATCH /trips request {day!: string}"
      - "PATCH /trips response {day!: ?}"
  - code: |
      const Joi = require('joi');
      const app = require('express')();
      app.delete('/trips', (req) => Joi.attempt(req.query, Joi.object().keys({ day: Joi.string().required(), far: Joi.boolean() })));
      app.get('/trips', (req, res) => {
        const trip = { port: 'x' };
        Object.assign(trip, { days: 2 });
        res.json(trip);
      });
    shapes:
      - "GET /trips response {days: integer, port!: string}"
      - "DELETE /trips query {day!: string, far: boolean}"
  - file: nets.ts
    code: |
      import { Controller, Get, Post } from '@nestjs/common';
      class Net { mesh: number }
      @Controller('nets')
      class Nets {
        @Get() @ZodSerializerDto(Net) one() { return { mesh: 1, secret: 2 }; }
        @Post() @ApiResponse({ status: 404, type: Fault }) @ApiOkResponse({ type: [Net] }) some() { return elsewhere(); }
      }
    shapes:
      - "GET /nets response {mesh!: number}"
      - "POST /nets response [{mesh!: number}]"
  - code: |
      import { Hono } from 'hono';
      const app = new Hono();
      app.post('/lines', zValidator('json', z.object({ hook: z.string() })), zValidator('query', z.object({ deep: z.boolean() })), (c) => {
        if (full()) return c.json({ why: 'full' }, 409);
        return c.json({ cast: true });
      });
      const json = (schema) => ({ content: { 'application/json': { schema } } });
      app.openapi({ method: 'put', path: '/lines', request: { body: json(z.object({ bait: z.string() })) }, responses: { 200: json(z.object({ id: z.number() })) } }, tie);
    shapes:
      - "PUT /lines request {bait!: string}"
      - "PUT /lines response {id!: number}"
      - "POST /lines query {deep!: boolean}"
      - "POST /lines request {hook!: string}"
      - "POST /lines response {cast!: boolean}"
  - code: |
      const app = require('fastify')();
      const Buoy = Type.Object({ light: Type.Optional(Type.String()), depth: Type.Integer() });
      const querystring = { type: 'object', properties: { bay: { type: 'string' } } };
      app.post('/buoys', { schema: { body: Buoy, querystring, response: { 201: Type.Array(Buoy), 404: Fault } } }, async () => save());
    shapes:
      - "POST /buoys query {bay: string}"
      - "POST /buoys request {depth!: integer, light: string}"
      - "POST /buoys response [{depth!: integer, light: string}]"
