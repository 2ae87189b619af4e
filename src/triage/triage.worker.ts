import { serveJobs } from "../core/worker-pool.ts";
import { readList } from "./read.ts";

serveJobs(readList);
