# A cluttered desk in a study, seen from across it. The desk hides whoever sits there from the waist down.
size: [3.8, 3.6, 2.5]
camera: {at: [1.9, 0.25, 1.65], heading: 90, tilt: 29, field_of_view: 66}
cameras:
  # Straight down on the desk top. Of whoever sits there, only the arms show.
  arms: {at: [1.9, 1.74, 1.75], heading: 90, tilt: 90, field_of_view: 66}
  overhead: {at: [1.9, 2.1, 2.45], heading: 90, tilt: 90, field_of_view: 70}
  side: {at: [3.55, 1.1, 1.7], heading: 150, tilt: 30}
door: [3.35, 0.5]
wall_color: "#dfe3d6"
floor_color: "#b98f66"
sun: {heading: 172, elevation: 27}

windows:
  - {wall: west, span: [1.5, 2.7], heights: [0.9, 2.1]}

furniture:
  desk: {kind: desk, at: [1.9, 1.8], size: [0.8, 1.6, 0.73], heading: 90, color: "#c79a66", accent: "#e8e2d4"}
  chair: {kind: chair, at: [1.9, 2.48], size: [0.45, 0.46, 0.86], heading: -90, color: "#44566e", accent: "#7d5538"}
  monitor: {kind: monitor, at: [1.33, 1.68], lift: 0.73, size: [0.17, 0.46, 0.38], heading: 35, color: "#3a3d44"}
  keyboard: {kind: box, at: [1.5, 2.0], lift: 0.73, size: [0.13, 0.36, 0.02], heading: 55, color: "#55585f"}
  books: {kind: books, at: [2.52, 1.58], lift: 0.73, size: [0.2, 0.27, 0.12], heading: 80, color: "#c4644a"}
  notebook: {kind: books, at: [2.1, 1.56], lift: 0.73, size: [0.17, 0.24, 0.02], heading: 105, color: "#5d8582"}
  mug: {kind: mug, at: [2.42, 1.98], lift: 0.73, size: [0.085, 0.085, 0.1], color: "#f6eedd"}
  cactus: {kind: plant, at: [2.6, 1.84], lift: 0.73, size: [0.18, 0.18, 0.24], color: "#c8734f"}
  bin: {kind: box, at: [0.85, 1.7], size: [0.26, 0.26, 0.32], color: "#8d949c"}
  shelves: {kind: shelves, at: [0.85, 3.43], size: [0.3, 1.0, 1.4], heading: -90, color: "#b98555"}
  cabinet: {kind: box, at: [3.1, 3.38], size: [0.4, 0.8, 0.6], heading: -90, color: "#e8e2d4"}
  picture: {kind: picture, at: [2.3, 3.585], lift: 1.05, size: [0.03, 0.6, 0.42], heading: -90, color: "#c8734f", accent: "#e9b64f"}

places:
  window: {at: [0.5, 2.5], heading: 180}
  shelves: {at: [0.9, 2.9], heading: 90}
  cabinet: {at: [3.0, 2.8], heading: 90}
  desk_end: {at: [3.05, 1.9], heading: 180}
