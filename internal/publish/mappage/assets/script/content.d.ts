// The JSON that package content writes. A number is an index of the list that its comment names.

/** The index of a file, then perhaps a line: "12:40". */
type Place = string;

interface Content {
  workspace: string;
  repos: Repo[];
  services: Service[];
  topics: Topic[];
  stores: Store[];
  tables: Table[];
  edges: Edge[];
  loose: LooseEnd[];
  groupings: { by: string; root: Nest }[];
  points: Point[];
  files: string[];
  texts: string[];
  starts: Start[];
  hops: Hop[];
  entries: Entry[][];
  fields: Field[][];
  uses: FieldUse[][];
}

/** link has {path}, {line} and {next} to fill in, or is empty. */
interface Repo { folder: string; link: string }

interface Service {
  name: string;
  stack: string;
  ship: string;
  summary?: string;
  owners?: string[];
  aliases?: string[];
  coverage: string;
  unseen?: string[];
  endpoints: Endpoint[];
  /** starts */
  start: number;
  /** points */
  point: number;
}

interface Endpoint { method: string; path: string; evidence: Place[]; start: number; deprecated?: Place[]; sunset?: string }
interface Topic { name: string; publishers?: Party[]; start: number }
interface Store { name: string; kind: string; users: Party[]; start: number }

interface Table {
  name: string;
  owner: string;
  evidence: Place[];
  users: Party[];
  columns: TableColumn[];
  open?: boolean;
  stores?: string[];
}

interface TableColumn { name: string; required?: boolean; evidence: Place[]; users?: Party[] }
interface Party { service: string; detail?: string; maybe?: boolean; evidence: Place[] }
interface Edge { from: string; to: string; via: string; envs?: string[]; calls: Call[] }

interface Call {
  name?: string;
  rung: string;
  target?: string;
  forward?: boolean;
  evidence: Place[];
  /** texts */
  rule: number;
  trail?: { note: number; evidence: Place[] }[];
}

/** why and settle are texts. */
interface LooseEnd { kind: string; service: string; known: string; why: number; settle: number; evidence: Place[] }

interface Nest { name: string; services?: string[]; groups?: Nest[] }

/** users are hops. With no label, it is the whole service. */
interface Point { service: string; label?: string; users?: number[] }

interface Hop {
  user: string;
  on: string;
  via: string;
  rung?: string;
  call?: string;
  maybe?: boolean;
  onlyForwards?: boolean;
  evidence: Place[];
  gateways?: string[];
  envs?: string[];
  published?: Place[];
  /** entries */
  entries: number;
}

interface Entry { point: number; guess?: boolean; chain: Place[] }

/** notes are texts. */
interface Start { owners?: string[]; hops?: number[]; gateways?: Party[]; senders?: Party[]; notes?: number[]; bodies?: Payload[] }

interface Payload { part: string; service: string; fields: number; open?: boolean; uses?: Record<string, number> }

/** within is of fields. */
interface Field { name: string; type: string; required?: boolean; values?: string[]; evidence: Place[]; within?: number }

interface FieldUse { service: string; via: string; rung?: string; maybe?: boolean; evidence: Place[] }

declare const dagre: typeof import('@dagrejs/dagre');
