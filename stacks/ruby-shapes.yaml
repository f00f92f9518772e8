format: 1
name: ruby-shapes
summary: Bodies and queries in Rails and Sinatra, from hashes, presenters and permitted parameters.
language: ruby
coverage: partial
why: Jbuilder views and the columns of a model that is rendered whole are not read.
rules:
  - match: "render(json: $body, status: $status?)"
    answers: {to: $owner, body: $body, status: $status}
shapes:
  fields: public
  calls:
    bare: true
    same: [to_json, as_json, to_h, to_hash, to_a, compact, freeze, dup, select, reject, sort_by, "*symbolize_keys", "*stringify_keys", with_indifferent_access,
      to_unsafe_h, presence]
    item: [first, last]
    maps: [map, flat_map, collect, then]
    maps_items: [map, flat_map, collect, each]
    counts: [count, size, length]
    passes: [JSON.generate, JSON.parse, JSON.dump]
    gets: [fetch, require, dig]
    merges: [merge, "merge!", deep_merge]
    picks: [permit, slice]
    finds: [find, "find_by*", first, last, create, "create!"]
    builds: [new]
    serializers: [as_json, to_h, to_hash, present]
    implied: [as_json, to_hash, to_h]
  request:
    params: [params]
examples:
  - files:
      config/routes.rb: |
        Rails.application.routes.draw do
          resources :hives, only: [:create]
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
      - "POST /hives request {hive: {frames: ?, queen: ?}}"
      - "POST /hives response {calm!: boolean, honey!: {jars!: integer}, queen!: ?}"
