import { serveJobs } from "../../../core/worker-pool.ts";
import { pageText } from "./page-text.ts";

serveJobs(pageText);
