import { serveJobs } from "../core/worker-pool.ts";
import { inventoryOfFiles } from "./inventory.ts";

serveJobs(inventoryOfFiles);
