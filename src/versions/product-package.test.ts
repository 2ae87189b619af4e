import { expect, it } from "vitest";
import { readPackageVersion } from "./product-package.ts";

it.each([
  ["1:9.6p1-3ubuntu13", "9.6p1"],
  ["1.1.1f-1ubuntu2.16", "1.1.1f"],
  ["2.4.57-2+deb12u1", "2.4.57"],
  ["3.0.11-1~deb12u2", "3.0.11"],
  ["1:4.2.8p12+dfsg-3ubuntu4", "4.2.8p12"],
  ["1:9.10.3.dfsg.P4-8ubuntu1", "9.10.3.P4"],
  ["5.6.1+really5.4.5-1", "5.4.5"],
  ["2:1.2~rc1-1", "1.2-rc1"],
  ["8.2p1 Ubuntu-4ubuntu0.5", "8.2p1"],
  ["8.7p1-38.el9_4.1.x86_64", "8.7p1"],
  ["2.4.37-47.module+el8.6.0+14529+083145da.1", "2.4.37"],
  ["1.22.1-1.amzn2023.0.3", "1.22.1"],
  ["5.15.0-91-generic", "5.15.0"],
  ["10.3.27-MariaDB-0+deb10u1", "10.3.27"],
])("%s packages %s", (version, upstream) => {
  expect(readPackageVersion(version)).toEqual({ upstream });
});

it("leaves a plain revision for the product's ranges to decide", () => {
  expect(readPackageVersion("1.24.0-r7")).toEqual({ upstream: "1.24.0", plainRevision: "r7" });
});

it.each(["9.6p1", "9.10.2-P1", "10.2.9-h1", "7.0.1-5035", "21.4R3-S4", "2.0-rc1"])("%s is no package's", (version) => {
  expect(readPackageVersion(version)).toBeUndefined();
});
