format: 1
name: entries-ruby
summary: Controller callbacks, jobs and Rake tasks in Ruby.
language: ruby
coverage: strong
why: A callback that a subclass skips still counts for it.
rules:
  - match: "before_action|around_action|after_action|prepend_before_action($run..., only: $only?, except: $except?)"
    middleware: {router: $self, run: $run, only: $only, except: $except}
  - match: function perform
    entry: {kind: job, run: $owner}
examples:
  - files:
      config/routes.rb: |
        Rails.application.routes.draw do
          resources :pens, only: [:index, :create]
        end
      app/controllers/pens_controller.rb: |
        class PensController < ApplicationController
          before_action :signed_in, only: [:create]
          def index; end
          def create
            CountJob.perform_later(1)
          end
          def signed_in
            Net::HTTP.get(URI("http://gate/check"))
          end
        end
      app/jobs/count_job.rb: |
        class CountJob < ApplicationJob
          def perform(id)
            Net::HTTP.get(URI("http://books/count"))
          end
        end
    gives:
      - route GET /pens
      - route POST /pens
      - call GET http://gate/check
      - call GET http://books/count
      - reach http://gate/check from POST /pens
      - reach http://books/count from POST /pens, job CountJob
