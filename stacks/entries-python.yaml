format: 1
name: entries-python
summary: Middleware, dependencies, tasks, commands and signals in Python.
language: python
coverage: strong
why: A model's signals are not followed from the code that saves it.
rules:
  - match: "@$router.before_request|after_request|teardown_request|middleware"
    named: &routers [app, application, api, bp, main, "*app", "*bp"]
    middleware: {router: $router}
  - match: $router.before_request|after_request|add_middleware($run)
    named: *routers
    middleware: {router: $router, run: $run}
  - match: "APIRouter|FastAPI(dependencies: $run)"
    fallback: true
    middleware: {router: $value, run: $run}
  - match: "$_.include_router($child, dependencies: $run)"
    middleware: {router: $child, run: $run}
  - match: type *Middleware
    middleware: {run: $self, otherwise: yes}
  - match: ["@$_.task(name: $task?)", "@shared_task|task|actor|periodic_task(name: $task?)"]
    entry: {kind: job, name: $task}
  - match: ["@$_.command|scheduled_job", type Command extends BaseCommand]
    entry: {kind: job}
  - match: $_.add_job(func=$run)
    entry: {kind: job, run: $run}
  - match: "@receiver($signal)"
    handles: {name: name($signal)}
  - match: "$signal.send|send_robust(sender: $_)"
    runs: {name: name($signal)}
examples:
  - code: |
      from flask import Blueprint, Flask
      import requests
      app = Flask(__name__)
      shop = Blueprint("shop", __name__)
      app.register_blueprint(shop, url_prefix="/shop")

      @shop.before_request
      def signed_in():
          requests.get("http://gate/check")

      def seen():
          requests.get("http://log/seen")
      app.after_request(seen)

      @shop.post("/sell")
      def sell():
          count.delay()
          sold.send(sender=None)

      @app.get("/open")
      def show():
          celery.send_task("sweep-up")

      @celery.task
      def count():
          requests.get("http://books/count")

      @shared_task(name="sweep-up")
      def sweep():
          requests.get("http://bins/empty")

      @receiver(sold)
      def ring(sender):
          requests.get("http://till/ring")

      @app.cli.command("close")
      def close():
          requests.get("http://till/close")
      scheduler.add_job(close, "cron")
    gives:
      - route POST /shop/sell
      - route GET /open
      - call GET http://gate/check
      - call GET http://log/seen
      - call GET http://books/count
      - call GET http://bins/empty
      - call GET http://till/ring
      - call GET http://till/close
      - publish celery sweep-up
      - subscribe celery sweep-up
      - reach http://gate/check from POST /shop/sell
      - reach http://log/seen from GET /open, POST /shop/sell
      - reach http://books/count from POST /shop/sell, job count, topic
      - "subscribe? celery example.count"
      - reach http://bins/empty from GET /open, job sweep-up, topic
      - reach http://till/ring from POST /shop/sell
      - reach http://till/close from job close
  - code: |
      from fastapi import APIRouter, Depends, FastAPI
      import httpx
      def signed_in():
          httpx.get("http://gate/check")
      def staff():
          httpx.get("http://gate/staff")
      def till():
          httpx.get("http://till/open")
      class SeenMiddleware:
          def __call__(self, request):
              httpx.get("http://log/seen")
      app = FastAPI()
      shop = APIRouter(prefix="/shop", dependencies=[Depends(signed_in)])
      admin = APIRouter(prefix="/admin")
      @shop.post("/sell")
      def sell(drawer = Depends(till)): pass
      @admin.get("/keys")
      def keys(): pass
      app.include_router(shop)
      app.include_router(admin, dependencies=[Depends(staff)])
    gives:
      - route POST /shop/sell
      - route GET /admin/keys
      - call GET http://gate/check
      - call GET http://gate/staff
      - call GET http://till/open
      - call GET http://log/seen
      - reach http://gate/check from POST /shop/sell
      - reach http://gate/staff from GET /admin/keys
      - reach http://till/open from POST /shop/sell
      - reach http://log/seen from GET /admin/keys, POST /shop/sell
