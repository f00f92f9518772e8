format: 1
name: entries-swift
summary: Screens, and Vapor's middleware and jobs, in Swift.
language: swift
coverage: partial
why: A SwiftUI view counts as a screen only if its name says so.
rules:
  - match: [type $_ extends UIViewController|UITableViewController|UICollectionViewController, type *Screen]
    entry: {kind: screen}
  - match: type $_ extends Middleware|AsyncMiddleware|AsyncBearerAuthenticator
    middleware: {run: $self, otherwise: yes}
  - match: type $_ extends AsyncScheduledJob|ScheduledJob|AsyncJob|AsyncCommand
    entry: {kind: job}
examples:
  - code: |
      import Vapor
      func fetch(_ path: String) { URLSession.shared.dataTask(with: URL(string: "http://pens" + path)!) }
      class Shelf: UIViewController { override func viewDidLoad() { fetch("/shelf") } }
      struct Door: AsyncMiddleware { func respond() { fetch("/check") } }
      struct Sweep: AsyncScheduledJob { func run() { fetch("/empty") } }
      func routes(_ app: Application) { app.get("open") { req in "" } }
    gives:
      - route GET /open
      - call GET http://pens/shelf
      - call GET http://pens/check
      - call GET http://pens/empty
      - reach http://pens/shelf from screen Shelf
      - reach http://pens/check from GET /open
      - reach http://pens/empty from job Sweep
