// Stands in for phylotree.js's XML parser, which the outline never calls: the engine reads files.
export class XMLParser {}
