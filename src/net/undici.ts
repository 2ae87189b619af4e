// Import this file lazily, not the package: in the build, a lazily imported CommonJS package has only `default`.
export { EnvHttpProxyAgent } from "undici";
