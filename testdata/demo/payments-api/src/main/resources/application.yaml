spring:
  application:
    name: payments-api
  data:
    redis:
      url: redis://cache.internal:6379
