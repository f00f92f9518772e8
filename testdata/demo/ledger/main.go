package main

import (
	"log"
	"net/http"
)

func main() {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/entries", book)
	mux.HandleFunc("GET /v1/balances/{account}", balance)
	log.Fatal(http.ListenAndServe(":8080", mux))
}

func book(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusCreated) }

func balance(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusOK) }
