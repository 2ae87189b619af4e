/** Some vendors write one release in several ways, which only the product's name tells from another's versions. */
export interface Spelling {
  products: RegExp;
  /** Applied in order, to what `plainSpelling` gives. */
  rewrites: readonly (readonly [RegExp, string])[];
  /** The vendor names only the last affected update of each series. */
  listsLastUpdateOnly?: true;
}

const SPELLINGS: readonly Spelling[] = [
  {
    // 8u392, 8.0.392 and 1.8.0_392-b08 are one release, and so are 17.0.9+9 and 17u9.
    products: /^(?!ibm).*:(?:oracle )?(?:(?:open)?jdk|jre|java(?:[ _]se)?)$/i,
    rewrites: [
      [/(?:\+\d.*|[-_]b\d+)$/, ""],
      [/^1\.(9|1\d)(?=\.|$)/, "$1"],
      [/^([5-8])(?:\.0\.|(?:\.0)?-?u_?)(?=[1-9])/, "1.$1.0-u"],
      [/^([5-8])\.0$/, "1.$1.0"],
      [/^([5-8])(?=\.\*$|$)/, "1.$1"],
      [/^(1\.\d\.\d)_(?=\d)/, "$1-u"],
      [/^(9|[1-9]\d)(?:\.0)?-?u_?(?=\d)/, "$1.0."],
    ],
    listsLastUpdateOnly: true,
  },
  {
    // 7.0 U3 is 7.0.3, and NVD's "7.0:3". No record gives the build numbers in the form that the product prints.
    products: /esxi$|vcenter[ _]server$/i,
    rewrites: [
      [/^(?:esxi)?(\d)(\d)(u\d[a-z]*)-\d+$/, "$1.$2$3"],
      [/-build-?\d+$/, ""],
      [/^(\d\.\d)[.-]([1-9][a-z]?)(?:\.\d{5})?$/, "$1-u$2"],
    ],
  },
  { products: /coldfusion/i, rewrites: [[/^(?:cf)?(20\d\d)(?:\.0)?[.u]0*([1-9]\d*)(?:\.\d{6})?$/, "$1-u$2"]] },
  {
    // Records name Exchange by year and cumulative update, or by build. Only the year can be told from a build.
    products: /microsoft.*exchange[ _]server/i,
    rewrites: [
      [/^15\.0?2\.(?=(?:256[2-9]|25[7-9]\d|2[6-9]\d\d|[3-9]\d{3})\b)/, "2025-build"],
      [/^15\.0?2\.(?=\d)/, "2019-build"],
      [/^15\.0?1\.(?=\d)/, "2016-build"],
      [/^15\.0?0\.(?=\d)/, "2013-build"],
      [/^14\.(?=\d+\.\d)/, "2010-build"],
    ],
  },
  // Over the network SQL Server leaves out the last number of its build, for which nmap prints "00".
  { products: /sql[ _]server/i, rewrites: [[/^(\d+\.\d+\.\d+)\.00$/, "$1.*"]] },
  { products: /check ?point/i, rewrites: [[/^[5-8]\d(?:\.\d+)*(?:-take\d+)?$/, "r$&"]] },
  // Records name a release of these distributions, and mean all of its point releases.
  { products: /:(?:debian_linux|enterprise_linux)$/, rewrites: [[/^([4-9]|1\d)(?:\.\d+)?$/, "$1.0"]] },
  { products: /:ubuntu_linux$/, rewrites: [[/^(\d+\.\d\d)\.\d$/, "$1"]] },
  // The last number of 21.4R3-S4.9 counts attempts at building that release.
  { products: /junos/i, rewrites: [[/([rsd]\d+)\.\d+(?=-evo$|$)/, "$1"]] },
  // NVD writes 3.10.0S as 3.10s.0.
  { products: /ios[ _]xe/i, rewrites: [[/^(\d+\.\d+)([a-z]+)\.(\d+[a-z]?)$/, "$1.$3$2"]] },
  {
    products: /netscaler|citrix.*(?:adc|gateway|application_delivery)/i,
    rewrites: [[/^(?:ns)?(\d+\.\d)(?::?-build|[.-])(\d+\.\d+)(?:\.nc)?$/, "$1-$2"]],
  },
  // `winver` leaves out the "10.0." of a build.
  { products: /microsoft.*:(?:microsoft )?windows/i, rewrites: [[/^[12]\d{4}(?:\.\d+)?$/, "10.0.$&"]] },
  // The date of a build only repeats what its number says.
  { products: /qnap/i, rewrites: [[/^([a-z]?\d+\.\d+\.\d+\.\d+)-build_?\d{8}$/, "$1"]] },
];

export const USUAL_SPELLING: Spelling = { products: /./, rewrites: [] };

/** `product` is "vendor:product". */
export function spellingOf(product: string): Spelling {
  return SPELLINGS.find(({ products }) => products.test(product)) ?? USUAL_SPELLING;
}
