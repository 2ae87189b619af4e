/** Where the knowledge base's files lie. */
export interface KbPaths {
  builtIn: string;
  mirror: string;
  /** Users' data: one file for each source that a team added. */
  teamFolder: string;
  /** Made from `teamFolder`, and made again whenever it is behind. */
  teamIndex: string;
}
