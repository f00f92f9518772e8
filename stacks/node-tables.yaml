format: 1
name: node-tables
summary: The tables of Knex, Sequelize, TypeORM, Drizzle and node-pg-migrate.
language: javascript
coverage: partial
why: A migration that works out names as it runs is not read.
rules:
  - match: "Table(name: $n, columns: $columns)"
    imports: &typeorm [typeorm, "@nestjs/typeorm", "@mikro-orm/*"]
    table: {do: create, name: $n, columns: $columns}
  - match: "$_.addColumn($t, TableColumn($spec))"
    column: {table: $t, spec: $spec, nullable: no}
  - match: $_.createTable|createTableIfNotExists($n, $columns)
    where: {columns: object}
    table: {do: create, name: $n, columns: $columns}
  - match: $_.createTable|createTableIfNotExists($n)
    where: {n: text}
    table: {do: create, name: $n}
  - match: $_.addColumns|addColumn($n, $columns)
    where: {columns: object}
    table: {do: alter, name: $n, columns: $columns}
  - match: [$_.alterTable($n), "$_.schema.table($n, $_)"]
    table: {do: alter, name: $n}
  - match: $_.dropTable|dropTableIfExists($n)
    table: {do: drop, name: $n}
  - match: $_.renameTable($n, $to)
    table: {do: rename, name: $n, to: $to}
  - match: $_.addColumn($t, $n, $spec)
    file: &schema (?i)migrat|schema|db/
    column: {table: $t, name: $n, spec: $spec}
  - match: $_.changeColumn($t, $n, $spec)
    column: {do: change, table: $t, name: $n, spec: $spec}
  - match: $_.renameColumn($t, $n, $to)
    column: {do: rename, table: $t, name: $n, to: $to}
  - match: $_.renameColumn($n, $to)
    column: {do: rename, name: $n, to: $to}
  - match: ["$_.removeColumn|dropColumn($t, $n)", "pgm|queryRunner.dropColumns($t, $n)"]
    column: {do: drop, table: $t, name: $n}
  - match: $_.dropColumn|dropColumns($names...)
    column: {do: drop, name: $names}
  - match: $_.increments|bigIncrements($n?)
    file: *schema
    column: {name: $n or id, filled: yes}
  - match: $_.timestamps(...)
    file: *schema
    column: {name: [created_at, updated_at]}
  - match:
      - $_.string|text|integer|bigInteger|bigint|smallint|tinyint|float|double|decimal|boolean($n)
      - $_.date|datetime|dateTime|time|timestamp|binary|enu|enum|json|jsonb|uuid|specificType($n)
    file: *schema
    where: {n: literal}
    column: {name: $n}
  - match: [knex|trx($n), "knex|trx|db.from|table|selectFrom|insertInto|updateTable|deleteFrom($n)", $_.knex($n)]
    where: {n: literal}
    table: {do: query, name: $n}

  - match: ["$_.define($model, $columns, tableName: $n?)", "$model.init($columns, $_, tableName: $n?)"]
    where: {columns: object}
    imports: [sequelize*]
    table: {do: layout, model: $model, name: $n, naming: plural, columns: $columns}
  - match: "sequelize.define($model, $columns, tableName: $n?)"
    table: {do: layout, model: $model, name: $n, naming: plural, columns: $columns}
  - match: pgTable|mysqlTable($n, $columns)
    table: {do: layout, name: $n, naming: given, columns: $columns}
  - match: "@Entity|ViewEntity(name|tableName=$n?)"
    imports: *typeorm
    table: {do: model, name: $n, naming: snake}
  - match: "@Table(tableName: $n?)"
    imports: [sequelize-typescript]
    table: {do: model, name: $n, naming: plural}
  - match: "@Column|*Column|Property|PrimaryKey(name|field|fieldName: $n?)"
    on: field
    imports: [typeorm, "@mikro-orm/*", sequelize-typescript]
    column: {name: $n}
  - match: "@ManyToOne"
    imports: *typeorm
    column: {suffix: _id}
shapes:
  tables:
    name: [field, name]
    type: [type]
    nullable: [allowNull, isNullable, nullable]
    not_null: [notNullable, notNull]
    filled: [default*, autoIncrement, isGenerated, primaryKey]
    changes: [alter]
    undoes: [down]
    lists: [select, column, columns, first, pluck, returning]
    writes: [insert, update, del, delete, increment, decrement, truncate, values, set]
examples:
  - file: migrations/20240101_knex.js
    code: |
      exports.up = async (knex) => {
        await knex.schema.createTable('loans', (t) => {
          t.increments();
          t.string('note').notNullable();
          t.string('old');
          t.integer('days').notNullable().defaultTo(0);
          t.timestamps(true, true);
        });
        await knex.schema.createTable('drafts', (t) => { t.increments('id'); });
        await knex.schema.alterTable('loans', (t) => { t.dropColumn('old'); t.renameColumn('note', 'remark'); });
        await knex.schema.dropTable('drafts');
        await knex.schema.renameTable('loans', 'lending');
      };
      exports.down = (knex) => knex.schema.dropTable('lending');
    tables: [makes lending created_at days id remark! updated_at]
  - file: migrations/20240101-sequelize.js
    code: |
      module.exports = {
        async up(queryInterface, Sequelize) {
          await queryInterface.createTable('Loans', { note: { type: Sequelize.STRING }, old: Sequelize.STRING });
          await queryInterface.addColumn('Loans', 'dueOn', { type: Sequelize.DATE, allowNull: false });
          await queryInterface.removeColumn('Loans', 'old');
          await queryInterface.renameColumn('Loans', 'note', 'remark');
          await queryInterface.changeColumn('Loans', 'remark', { allowNull: false });
          pgm.addColumns('Loans', { desk: { type: 'text', notNull: true } });
        },
        down: async (queryInterface) => { await queryInterface.dropTable('Loans'); },
      };
    tables: [makes loans desk! dueon! remark!]
  - file: migrations/1700000000000-First.ts
    code: |
      import { MigrationInterface, Table, TableColumn } from 'typeorm';
      export class First implements MigrationInterface {
        async up(queryRunner) {
          await queryRunner.createTable(new Table({ name: 'fines',
            columns: [{ name: 'id', type: 'int' }, { name: 'why', type: 'text' }] }));
          await queryRunner.addColumn('fines', new TableColumn({ name: 'amount', type: 'int' }));
          await queryRunner.query(`ALTER TABLE "fines" DROP COLUMN "why"`);
        }
        async down(queryRunner) { await queryRunner.query(`DROP TABLE "fines"`); }
      }
    tables: [makes fines amount! id]
  - files:
      loan.ts: |
        import { Entity, Column, ManyToOne, PrimaryGeneratedColumn } from 'typeorm';
        @Entity('loans')
        export class Loan {
          @PrimaryGeneratedColumn() id: number;
          @Column({ name: 'note' }) remark: string;
          @ManyToOne(() => Reader) reader: Reader;
          days: number;
        }
      reader.js: |
        const { Model } = require('sequelize');
        class Reader extends Model {}
        Reader.init({ name: { field: 'full_name' } }, { sequelize, tableName: 'members' });
      fine.js: |
        module.exports = (sequelize, types) => sequelize.define('Fine', { amount: types.INTEGER });
      tag.ts: |
        import { Table, Column } from 'sequelize-typescript';
        @Table({ tableName: 'labels' }) class Tag { @Column text: string; }
        export const shelves = pgTable('shelves', { mark: text('label').notNull(), floor: integer() });
        const late = () => knex('loans').where('state', 'late').update({ note: 'x' });
    tables:
      - model loans id note reader_id
      - model members full_name
      - model fines amount
      - model labels text
      - model shelves floor label!
      - writes loans note? state?
