import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { describeWith, sharedPath } from "../../test/support/needs.ts";
import { packageOfPurl, parsePurl } from "./purl.ts";

it.each([
  ["pkg:npm/%40babel/core@7.0.0", "npm @babel/core 7.0.0"],
  ["pkg:npm/@babel/core@7.0.0", "npm @babel/core 7.0.0"],
  ["pkg:npm/JSONStream@1.0.0", "npm JSONStream 1.0.0"],
  ["pkg:maven/org.acme/core@1.0?type=jar", "Maven org.acme:core 1.0"],
  ["pkg:golang/github.com/acme/kit/v2@v2.0.0%2Bincompatible", "Go github.com/acme/kit/v2 v2.0.0+incompatible"],
  ["pkg:golang/stdlib@1.21.5", "Go stdlib 1.21.5"],
  ["pkg:golang/std@go1.21.5?type=module", "Go stdlib go1.21.5"],
  ["pkg:golang/github.com/acme/kit@v2.0.0#v2", "Go github.com/acme/kit/v2 v2.0.0"],
  ["pkg:golang/github.com/acme/kit@v1.0.0#api/v1", "Go github.com/acme/kit v1.0.0"],
  ["pkg:apk/wolfi/curl@8.4.0-r0?distro=wolfi-20230201", "Wolfi curl 8.4.0-r0"],
  ["pkg:deb/debian/libssl3@3.0.9-1%2Bb1?distro=debian-12&upstream=openssl%403.0.9-1", "Debian:12 openssl 3.0.9-1"],
  ["pkg:deb/debian/curl@7.50.3-1?distro=jessie", "Debian:8 curl 7.50.3-1"],
  ["pkg:deb/ubuntu/curl@7.81.0-1", "Ubuntu curl 7.81.0-1"],
  ["pkg:apk/alpine/curl@7.83.0-r0?distro=3.16.2", "Alpine:v3.16 curl 7.83.0-r0"],
  ["pkg:rpm/redhat/zlib@1.2-3.el9?epoch=1&distro=rhel-9.2", "Red Hat:enterprise_linux:9 zlib 1:1.2-3.el9"],
  ["pkg:rpm/fedora/curl@7.50.3-1.fc25?distro=fedora-25", "null curl 7.50.3-1.fc25"],
  ["pkg:deb/debian/curl@7.88.1-10?os_distro=bookworm&os_name=debian&os_version=12", "Debian:12 curl 7.88.1-10"],
  ["pkg:pypi/requests%5Bsocks%5D@2.31.0", "PyPI requests 2.31.0"],
  ["pkg:cargo/rand", "crates.io rand null"],
])("%s", (purl, expected) => {
  const { ecosystem, name, version } = packageOfPurl(purl);
  expect(`${ecosystem} ${name} ${version}`).toBe(expected);
});

it.each([
  ["pkg:composer/guzzle@7.0.0", /names no vendor/],
  ["pkg:golang/github.com/acme/kit@v1.2", /reads v1\.2\.3/],
])("%s is refused", (purl, message) => {
  expect(() => packageOfPurl(purl)).toThrow(message);
});

const AUDITED = /specification|(^|\/)(npm|pypi|maven|golang|cargo|gem|nuget|composer|hex|pub|swift|deb|apk|rpm)-/;

describeWith({ shared: "data/vectors/purl" }, "the purl specification's cases", () => {
  it("parses the required ones of the types that are audited", () => {
    const { tests } = JSON.parse(readFileSync(sharedPath("data/vectors/purl/purl-tests.json"), "utf8"));
    const cases = tests.filter(
      (one) => one.test_type === "parse" && one.test_group === "required" && AUDITED.test(one.file),
    );
    expect(cases.length).toBeGreaterThan(20);
    for (const { input, expected_failure, expected_output } of cases) {
      if (expected_failure) expect(() => parsePurl(input), input).toThrow(/is not a package URL/);
      else {
        const parts = Object.entries(parsePurl(input)).map(([part, value]) => [part, value ?? null]);
        expect(Object.fromEntries(parts), input).toEqual(expected_output);
      }
    }
  });
});
