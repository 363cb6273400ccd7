// The shapes of what the server sends. This module holds no code.

/**
 * @typedef {{char: string, role: string, picture: string}} Brush
 * @typedef {{cause: string, key?: string | null, line?: number | null, column?: number | null}} Mistake
 * @typedef {{type: string, [key: string]: unknown}} Edit
 * @typedef {[(string | number)[], unknown]} Change a key's path, and its value or null
 *
 * @typedef {object} Setup
 * @property {string} folder
 * @property {string | null} first
 * @property {string} first_text
 * @property {Record<string, string>} starters
 * @property {Brush[]} shapes
 * @property {Record<string, string[]>} choices
 *
 * @typedef {object} Layer
 * @property {string} pattern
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
 * @property {number | null} added
 * @property {boolean} is_rim_used
 * @property {string} tile_picture
 * @property {string} floor_picture
 * @property {boolean} is_floor_partial
 * @property {string} floor_text
 * @property {string} palette
 * @property {[string, Record<string, string>][]} palettes
 * @property {[string, string][]} pigments each name and its colour
 * @property {Record<string, string>} roles
 * @property {string} ground
 * @property {string[]} field
 * @property {[string, string][]} facts
 * @property {string[][][]} tables
 * @property {string[]} notes
 * @property {string[]} wall_notes
 * @property {string[]} warnings
 *
 * @typedef {{text: string, is_pattern: boolean, data?: any, view?: View, mistake?: Mistake}} Answer
 */

export {};
