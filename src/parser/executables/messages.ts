import { defineMessages } from "../../core/message.ts";
import { grouped } from "../label.ts";

export const messages = defineMessages("executable", {
  // The note on a listing of a file's first bytes.
  head_of_unknown_format: () => "The file is of no known format, so these bytes may not be code at all.",
  head_of_other_type: ({ type }: { type: string }) =>
    `The file is not an executable (its type is ${type}), so these bytes are not code.`,
  head_is_header: ({ format }: { format: string }) => `These bytes are the ${format} header, not code.`,
  other_architecture: ({ arch }: { arch: string }) => `The file is for another architecture: ${arch}.`,

  // Why part of it was not inspected.
  too_many_to_list: () => "the upload holds too many executables to list this one's sections and imports",
  one_slice_shown: ({ arch }: { arch: string }) =>
    `it is a universal file, and the tables shown are the ${arch} slice's alone`,
  imports_outside_file: () => "part of its import table lies outside the file, as in a packed program",
  section_table_unreadable: () => "its section table is unreadable",

  // How it is corrupt.
  table_too_long: ({ limit }: { limit: number }) => `one of its tables has more than ${grouped(limit)} rows`,
  too_many_sections: ({ count }: { count: number }) => `it claims ${count} sections`,
  unknown_width: () => "its header names neither 32 nor 64 bits",
  no_slices: () => "it has no slices",
  slice_without_header: () => "a slice has no Mach-O header",
  empty_load_command: () => "a load command has no length",
  slice_past_the_end: () => "a slice lies beyond the end of the file",
  segment_past_the_end: () => "a segment lies beyond the end of the file",
  section_past_the_end: () => "a section lies beyond the end of the file",
  section_table_past_the_end: () => "its section table lies beyond the end of the file",
});
