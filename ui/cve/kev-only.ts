/** Whether all that is known of a CVE is its KEV entry. Its lack of a score, dates or versions then means nothing. */
export function isKevOnly({ status }: { status: string }): boolean {
  return status.startsWith("KEV only");
}
