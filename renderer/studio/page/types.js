// The shapes of what the server sends. This module holds no code.

/**
 * @typedef {{char: string, role: string, picture: string}} Brush
 * @typedef {{cause: string, key?: string | null, line?: number | null, column?: number | null}} Mistake
 * @typedef {{type: string, [key: string]: unknown}} Edit
 * @typedef {[(string | number)[], unknown]} Change a key's path, and its value or null
 * @typedef {[number, number]} Point
 * @typedef {{at: Point, before: Point, after: Point}} PathNode
 * @typedef {{nodes: PathNode[], is_closed: boolean}} Part
 * @typedef {{items: {parts: number[]}[], box: number[], matrix: number[]}} Selection
 * @typedef {{points: Point[], is_floor: boolean, radius: number}} Stroke
 * @typedef {{upload: string, corners: Point[], span: string, strokes: Stroke[]}} Marks
 * @typedef {{facts: [string, string][], tables: string[][][], notes: string[]}} Estimate
 *
 * @typedef {object} Tool what it does on the tile, where points are in cells
 * @property {() => string} hint
 * @property {(point: Point) => unknown} [hover]
 * @property {(point: Point, event: PointerEvent) => unknown} [down]
 * @property {(point: Point, event: PointerEvent) => unknown} [drag]
 * @property {(point: Point) => unknown} [up]
 * @property {(point: Point) => unknown} [double]
 * @property {() => unknown} [cancel] a press, taking back what it did
 * @property {() => unknown} [use] at the keyboard's cursor
 * @property {(event: KeyboardEvent) => boolean} [key] tells whether it took the key
 * @property {() => unknown} [leave]
 * @property {() => Node[]} [guides]
 *
 * @typedef {object} Plan in millimetres
 * @property {Point} size
 * @property {string} span
 * @property {{ends: Point[], length: string}[]} walls
 * @property {Point[][]} diagonals
 * @property {{ends: Point[], width: string}[]} doors
 * @property {{name: string, outline: Point[], centre: Point}[]} cutouts
 *
 * @typedef {object} Setup
 * @property {string} folder
 * @property {string | null} first
 * @property {string} first_text
 * @property {Record<string, string>} starters
 * @property {Brush[]} shapes
 * @property {Record<string, string[]>} choices
 * @property {Record<string, Record<string, string>>} samples pictures of shapes and bonds
 * @property {number} upload_bytes
 *
 * @typedef {object} Layer
 * @property {string} name
 * @property {string} pattern
 * @property {boolean} path
 * @property {boolean} weave
 * @property {string | null} casing
 * @property {string} about
 * @property {string} ink
 * @property {string} color
 * @property {Record<string, string>} role_colors
 * @property {string} symmetry
 * @property {boolean} stretch
 * @property {boolean} outline
 * @property {number} spin
 * @property {number} weight
 *
 * @typedef {object} View
 * @property {string[]} tiles
 * @property {string} tile
 * @property {number} layer
 * @property {Layer[]} layers
 * @property {[number, number]} grid the tile's columns and rows
 * @property {[number, number]} typed those of the layer's typed part
 * @property {string} shape
 * @property {number} proportions the tile's width over its height
 * @property {string} remark
 * @property {string[][]} rows
 * @property {string} picked
 * @property {number[]} hidden
 * @property {string[]} symmetries
 * @property {Part[]} parts of the chosen layer
 * @property {number | null} part
 * @property {Selection | null} selection
 * @property {boolean} is_blank
 * @property {boolean} is_imperial
 * @property {Point} floor_size
 * @property {Plan | null} plan
 * @property {boolean} is_rim_used
 * @property {string} tile_picture
 * @property {string} floor_picture
 * @property {boolean} is_floor_partial
 * @property {string} floor_text
 * @property {string} palette
 * @property {[string, Record<string, string>][]} palettes
 * @property {[string, string][]} pigments each name and its colour
 * @property {Record<string, string>} roles
 * @property {string[]} own_colors
 * @property {string} ground
 * @property {string[]} field
 * @property {Estimate | null} estimate
 * @property {string[]} wall_notes
 * @property {string[]} warnings
 *
 * @typedef {{text: string, is_pattern: boolean, data?: any, view?: View, mistake?: Mistake}} Answer
 */

export {};
