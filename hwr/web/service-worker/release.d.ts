/** The release's name, and the hash of each of its files by path. `hwr build` defines it. */
declare const RELEASE: { name: string; files: Record<string, string> };
