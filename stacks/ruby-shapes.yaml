format: 1
name: ruby-shapes
summary: Bodies and queries in Rails and Sinatra, from hashes, presenters, serializers, Jbuilder views and permitted parameters.
language: ruby
coverage: partial
why: The columns of a model that is rendered whole are not read.
rules:
  - match: "render(json: $body, status: $status?, serializer: $one?, each_serializer: $each?)"
    where: {each: not given}
    answers: {to: $owner, body: $one or $body, status: $status}
  - match: "render(each_serializer: $each, status: $status?)"
    answers: {to: $owner, body: [$each], status: $status}
  - match: ["type *Serializer", "type *Blueprint", "type $_ extends Entity"]
    wire: {exposes: yes}
  - match: "$_.as_json|to_json(only: $names)"
    form: {fields: $names}
shapes:
  fields: public
  calls:
    bare: true
    same: [to_json, as_json, to_h, to_hash, to_a, compact, freeze, dup, select, reject, sort_by, "*symbolize_keys", "*stringify_keys", with_indifferent_access,
      to_unsafe_h, presence, tap, deep_sort, read, serializable_hash, "permit!"]
    item: [first, last]
    maps: [map, flat_map, collect, then, transaction, with_lock, time]
    maps_items: [map, flat_map, collect, each]
    counts: [count, size, length]
    passes: [JSON.generate, JSON.parse, JSON.dump, Parameters.new, Oj.dump, Oj.load]
    gets: [fetch, dig]
    demands: [require]
    omits: [except]
    dumps: [render, render_as_hash, represent]
    merges: [merge, "merge!", deep_merge]
    picks: [permit, expect, slice]
    finds: [find, "find_by*", first, last, create, "create!"]
    builds: [new]
    serializers: [as_json, to_h, to_hash, present]
    implied: [as_json, to_json, to_hash, to_h]
  request:
    global: [request]
    body: [body, raw_post, request_parameters]
    query: [query_parameters]
    params: [params]
  types:
    plain: [Serializer, Base, Entity]
  options:
    exposes: [attributes, attribute, has_many, has_one, belongs_to, identifier, fields, field, association, expose]
    name: [key, name, as]
    items: [serializer, blueprint, using]
    many: [has_many]
  builder:
    name: json
    controllers: app/controllers/
    views: app/views/
    endings: [.json.jbuilder, .jbuilder]
    lists: ["array!"]
    extracts: ["extract!", call]
    sets: ["set!"]
    includes: ["partial!"]
    partial: partial
    collection: collection
examples:
  - files:
      config/routes.rb: |
        Rails.application.routes.draw do
          post "/hives" => "hives#create"
        end
      app/controllers/hives_controller.rb: |
        class HivesController < ApplicationController
          def create
            hive = Hive.create(hive_params)
            render json: { errors: [] }, status: :unprocessable_entity unless hive
            render json: HivePresenter.new(hive)
          end

          def hive_params
            params.require(:hive).permit(:queen, :frames)
          end
        end
      app/presenters/hive_presenter.rb: |
        class HivePresenter
          def as_json
            { queen: @hive.queen, honey: honey }.merge(calm: true)
          end

          def honey
            { jars: 3 }
          end
        end
    shapes:
      - "POST /hives request {hive!: {frames: ?, queen: ?}}"
      - "POST /hives response {calm!: boolean, honey!: {jars!: integer}, queen!: ?}"
  - files:
      config/routes.rb: |
        Rails.application.routes.draw do
          resources :combs, only: [:index, :show, :create, :update]
        end
      app/controllers/combs_controller.rb: |
        class CombsController < ApplicationController
          def index
            render json: Comb.where(side: filters[:side]), each_serializer: CombSerializer
          end

          def show
            @comb = Comb.find(params[:id])
          end

          def create
            render json: Comb.create(cells: cells).as_json(only: %i[id cells])
          end

          def update
            render json: comb.as_json.slice(*SHOWN).merge("wax" => params[:wax], "at" => params[:id]).tap { |all| log(all) }
          end

          SHOWN = %w[cells side].freeze

          def cells
            payload.fetch(:cells)
          end

          def payload
            @payload ||= JSON.parse(request.body.read).deep_symbolize_keys
          end

          def filters
            @filters ||= ActionController::Parameters.new(request.query_parameters)
          end
        end
      app/serializers/comb_serializer.rb: |
        class CombSerializer < ActiveModel::Serializer
          attributes :id, :side
          field :mass, name: :grams
          has_many :cells, serializer: CellSerializer
        end
        class CellSerializer < ActiveModel::Serializer
          attributes :capped
        end
      app/views/combs/show.json.jbuilder: |
        json.extract! @comb, :id, :side
        json.frame do
          json.wood @comb.wood
        end
        json.cells @comb.cells do |cell|
          json.partial! "cells/cell", cell: cell
        end
      app/views/cells/_cell.json.jbuilder: |
        json.capped cell.capped?
    shapes:
      - "GET /combs query {side: ?}"
      - "GET /combs response [{cells: [{capped: ?}], grams: ?, id: ?, side: ?}]"
      - "GET /combs/{id} response {cells: [{capped: ?}], frame: {wood: ?}, id: ?, side: ?}"
      - "POST /combs request {cells: ?}"
      - "POST /combs response {cells: ?, id: ?}"
      - "PUT /combs/{id} request {wax: ?}"
      - "PUT /combs/{id} response {at!: ?, cells: ?, side: ?, wax!: ?}"
      - "PATCH /combs/{id} request {wax: ?}"
      - "PATCH /combs/{id} response {at!: ?, cells: ?, side: ?, wax!: ?}"
