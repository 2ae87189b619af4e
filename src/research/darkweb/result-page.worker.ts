import { serveJobs } from "../../core/worker-pool.ts";
import { readResultPage } from "./result-page.ts";

serveJobs(readResultPage);
