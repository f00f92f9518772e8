format: 1
name: ruby-tables
summary: The tables of Rails migrations, of db/schema.rb, and of Active Record models.
language: ruby
coverage: partial
why: A model lists no columns, so its uses of one are known by name alone.
rules:
  - match: file
    file: (^|/)db/\w*schema\.rb$
    table: [{do: migration}, {do: snapshot}]
  - match: file
    file: (^|/)db/\w*migrate/
    table: {do: migration}
  - match: "create_table($n, id: $id)"
    where: {id: named false}
    table: {do: create, name: $n}
    column: {}
  - match: create_table($n)
    table: {do: create, name: $n}
    column: {name: id, spec: $n}
  - match: change_table($n)
    table: {do: alter, name: $n}
  - match: drop_table($n)
    table: {do: drop, name: $n}
  - match: rename_table($n, $to)
    table: {do: rename, name: $n, to: $to}
  - match: add_column($t, $n, $type)
    column: {table: $t, name: $n, type: $type}
  - match: add_reference|add_belongs_to($t, $n)
    column: {table: $t, name: $n, suffix: _id}
  - match: remove_column($t, $n)
    column: {do: drop, table: $t, name: $n}
  - match: remove_columns($t, $names...)
    column: {do: drop, table: $t, name: $names}
  - match: remove_reference|remove_belongs_to($t, $n)
    column: {do: drop, table: $t, name: $n, suffix: _id}
  - match: rename_column($t, $n, $to)
    column: {do: rename, table: $t, name: $n, to: $to}
  - match: change_column($t, $n, $type)
    column: {do: change, table: $t, name: $n, type: $type}
  - match: change_column_null($t, $n, $null)
    column: {do: change, table: $t, name: $n, nullable: $null}
  - match: change_column_default($t, $n)
    column: {do: change, table: $t, name: $n, filled: yes}
  - match:
      - $_.string|text|citext|integer|bigint|float|decimal|boolean($names...)
      - $_.date|datetime|time|timestamp|timestamptz|binary|json|jsonb|uuid|inet|enum($names...)
    file: &db (^|/)db/
    column: {name: $names}
  - match: $_.column($n, $type)
    file: *db
    column: {name: $n, type: $type}
  - match: $_.references|belongs_to($names...)
    file: *db
    column: {name: $names, suffix: _id}
  - match: [$_.timestamps, $_.timestamps(...)]
    file: *db
    column: {name: [created_at, updated_at], filled: yes}
  - match: $_.remove($names...)
    file: *db
    column: {do: drop, name: $names}
  - match: $_.rename($n, $to)
    file: *db
    column: {do: rename, name: $n, to: $to}
  - match: [type $_ extends ApplicationRecord, type $_ extends ActiveRecord.Base]
    table: {do: model, naming: snake plural, fields: all}
shapes:
  tables:
    nullable: ["null"]
    filled: [default]
    table: [table_name]
    abstract: [abstract_class]
    undoes: [down]
examples:
  - files:
      db/migrate/20240101_first.rb: |
        class First < ActiveRecord::Migration[7.1]
          def change
            create_table :loans do |t|
              t.string :note, :old, :a, :b, :c, :d
              t.column :days, :integer, null: false
              t.references :reader, null: false
              t.timestamps
            end
            create_table(:tags, id: false) { |t| t.string :label }
            create_table :drafts
          end
        end
      db/migrate/20240201_second.rb: |
        class Second < ActiveRecord::Migration[7.1]
          def up
            drop_table :drafts
            add_column :loans, :due_on, :date, null: false
            add_reference :loans, :shelf
            remove_reference :loans, :reader
            remove_column :loans, :old, :string
            remove_columns :loans, :a, :b
            rename_column :loans, :note, :remark
            change_column :loans, :remark, :text
            change_column_null :loans, :remark, false
            change_column_default :loans, :days, 0
            change_table :loans do |t|
              t.remove :c
              t.rename :d, :dee
            end
            rename_table :tags, :labels
          end
          def down
            drop_table :loans
          end
        end
    tables: [makes loans created_at days dee due_on! id remark! shelf_id updated_at, makes labels label]
  - files:
      db/schema.rb: |
        ActiveRecord::Schema[7.1].define(version: 2024_02_01) do
          create_table "loans", force: :cascade do |t|
            t.text "remark"
          end
        end
      db/migrate/20240101_first.rb: |
        class First < ActiveRecord::Migration[7.1]
          def change
            add_column :loans, :taken_back_by_hand, :text
          end
        end
      app/models/all.rb: |
        class ApplicationRecord < ActiveRecord::Base
          self.abstract_class = true
        end
        class ShelfEntry < ApplicationRecord
        end
        class Reader < ApplicationRecord
          self.table_name = "members"
        end
    tables: [makes loans id remark, model shelf_entries *, model members *]
