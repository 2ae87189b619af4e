import { imageSize } from "image-size";
import { Corrupt, viaLibrary } from "../errors.ts";
import { messages } from "../messages.ts";
import type { Subject } from "../subject.ts";

/** Images give their dimensions only. No pixel is decoded. */
export async function read(bytes: Buffer, file: Subject): Promise<void> {
  const { width, height } = await viaLibrary(() => imageSize(bytes));
  if (![width, height].every((side) => Number.isSafeInteger(side) && side >= 0)) {
    throw new Corrupt(messages.image_without_dimensions());
  }
  file.record.image = { width, height };
}
