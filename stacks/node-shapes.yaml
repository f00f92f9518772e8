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
  - match: "@Query"
    on: param
    wire: {from: query}
  - match: "@Req|Res|Request|Response"
    on: param
    wire: {from: exchange}
  - match: "@Get|Post|Put|Patch|Delete"
    on: function
    wire: {result: yes}
  - match: "@IsOptional"
    wire: {optional: yes}
  - match: "@Exclude"
    on: field
    wire: {ignore: yes}
  - match: "@Expose(name: $n)"
    wire: {name: $n}

  - match: ["$_:Response|NextResponse.json($body, object(status: $status))", "$_:Response|NextResponse.json($body)"]
    answers: {body: $body, status: $status}
  - match: ["$res.status|code($status).json|send($body)", "$res.json|jsonp|send|end($body)"]
    answers: {to: $res, status: $status, body: $body}
  - match: $res.status|code|writeHead($status)
    answers: {to: $res, status: $status}
  - match: Joi.validate|attempt($data, $t)
    takes: {of: $data, type: $t}
  - match: $t.parse|safeParse|parseAsync|validate|validateAsync|validateSync($data)
    takes: {of: $data, type: $t}
  - match: plainToInstance|plainToClass($t, $data)
    takes: {of: $data, type: $t}
shapes:
  required: true
  assigned: true
  types:
    string: [string, String, Date, date, toISOString]
    integer: [bigint, parseInt]
    number: [number, Number]
    boolean: [boolean, Boolean, bool]
    nothing: [void, never, "null", undefined]
    failure: [err, error, e]
    list: [Array, ReadonlyArray, array, Set]
    map: [Record, record, Map]
    optional: [optional]
    wrapper: [Promise, Observable, Readonly, Required, NonNullable, Awaited, infer, input, output, TypeOf, InferType, Static, object, strictObject, lazy]
    union: [union, discriminatedUnion]
    literal: [enum, nativeEnum, literal]
    partial: [Partial]
    pick: [Pick]
    omit: [Omit]
    plain: [Object]
    exchange: ["*Request", "*Response", FastifyReply, Context, "APIGateway*", IncomingMessage]
  calls:
    same: [filter, sort, slice, reverse, flat, catch, finally, toString, lean, exec, toObject, toJSON, bind]
    item: [find, at, pop, shift]
    maps: [map, flatMap, then]
    maps_items: [map, flatMap, forEach]
    counts: [length]
    passes: [JSON.stringify, JSON.parse, Promise.resolve, Promise.all, Object.freeze, Buffer.from, Array.from, structuredClone, cloneDeep, Object.fromEntries]
    gets: [get, getAll]
    adds: [push, unshift]
    merges: [Object.assign, concat, extend, merge, append]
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
    query: [query, searchParams, queryStringParameters, multiValueQueryStringParameters]
    parameter: [query]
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
    shapes:
      - "DELETE /trips query {day!: string, far: boolean}"
