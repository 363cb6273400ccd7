// What Python writes beside each design's page. See _script_data in renderer/gallery/pages.py.

/** A pigment's name, or #rrggbb, for each region. */
type Labels = string[];

declare const DESIGN: {
  title: string;
  stem: string;
  /** Whether the floor is too large for a browser to recolour whole. */
  isPartOnly: boolean;
  pngSize: [number, number];
  /** SVG in the key colours. */
  drawings: Record<string, string>;
  /** TOML in the key colours. */
  file: string;
  /** One that is wholly covered has no name. */
  regions: { id: string; name: string; key: string }[];
  /** By its key colour: a region, the one beneath it, and the share of the first. */
  paints: Record<string, [number, number, number]>;
  /** Its name, its colour, and its name in a design file. */
  pigments: [string, string, string][];
  /** The design's own is the first. */
  colorways: [string, Labels][];
  inPigments: Labels;
  waste: number;
  tiles: {
    name: string;
    size: string;
    price: number | null;
    buy: number;
    perSquareMetre: number;
    shares: [number, number][];
  }[];
};
