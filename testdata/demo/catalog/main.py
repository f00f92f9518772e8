from fastapi import FastAPI

app = FastAPI()


@app.get("/v1/items")
def list_items():
    return []


@app.get("/v1/films/featured")
def featured_films():
    return []
