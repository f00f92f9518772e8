format: 1
name: pypi
summary: What requirements files, pyproject.toml, setup.py and Pipfile say about a project.
coverage: strong
why: Requirements that setup.py computes are not seen.
detect:
  - {ecosystem: pypi, stack: python}
  - {ecosystem: pypi, dependency: [pyqt5, pyqt6, pyside2, pyside6, kivy, wxpython], ship: client}
  - {ecosystem: pypi, dependency: [kodistubs, "kodi-*"], dev: true, ship: client}
  - {ecosystem: pypi, dependency: [fastapi, django, starlette, sanic, litestar, falcon, connexion, blacksheep, hug], server: true, port: 8000}
  - {ecosystem: pypi, dependency: [pyramid, cornice, cherrypy, bottle, web.py, robyn, pecan, turbogears2, morepath, klein, eve], server: true}
  - {ecosystem: pypi, dependency: ["flask-rest*", flask-smorest, apiflask, django-ninja, djangorestframework, aiohttp-cors, aiohttp-jinja2], server: true}
  - {ecosystem: pypi, dependency: [flask, quart], server: true, port: 5000}
  - {ecosystem: pypi, dependency: [gunicorn, uvicorn, uwsgi, hypercorn, daphne, waitress, locust, streamlit], runnable: true}
  - {ecosystem: pypi, mark: ["field:scripts"], runnable: true}
  - {ecosystem: pypi, dependency: ["graphene*", strawberry-graphql, ariadne], graphql: true}
  - {ecosystem: pypi, dependency: ["psycopg*", asyncpg, pg8000], store: postgres}
  - {ecosystem: pypi, dependency: ["*mysql*"], store: mysql}
  - {ecosystem: pypi, dependency: [pymssql], store: sqlserver}
  - {ecosystem: pypi, dependency: [oracledb, cx_oracle], store: oracle}
  - {ecosystem: pypi, dependency: [pymongo, motor, mongoengine, beanie, flask-pymongo], store: mongodb}
  - {ecosystem: pypi, dependency: [redis, aioredis, django-redis, valkey], store: redis}
  - {ecosystem: pypi, dependency: [pymemcache, python-memcached], store: memcached}
  - {ecosystem: pypi, dependency: ["elasticsearch*", opensearch-py], store: elasticsearch}
  - {ecosystem: pypi, dependency: ["*kafka*"], store: kafka}
  - {ecosystem: pypi, dependency: [pika, aio-pika, aio_pika], store: rabbitmq}
  - {ecosystem: pypi, dependency: [nats-py], store: nats}
