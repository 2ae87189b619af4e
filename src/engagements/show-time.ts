export function showTime(time: string): string {
  return `${time.slice(0, 19).replace("T", " ")} UTC`;
}
