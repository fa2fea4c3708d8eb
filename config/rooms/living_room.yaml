# A sunny living room, seen from the top of a cupboard by its south wall.
size: [5.0, 3.9, 2.5]
camera: {at: [2.8, 0.15, 1.6], heading: 110, tilt: 24, field_of_view: 66}
cameras:
  overhead: {at: [2.2, 2.1, 2.45], heading: 90, tilt: 90, field_of_view: 80}
  low: {at: [2.8, 0.15, 0.9], heading: 105, tilt: 10, roll: 4, field_of_view: 70}
  # Like an Azure Kinect: a wide, bent depth lens, and a colour camera beside it.
  unregistered:
    at: [2.8, 0.15, 1.6]
    heading: 110
    tilt: 24
    field_of_view: 70
    distortion: [-0.25, 0.08, 0.001, -0.002, 0]
    color: {offset: [0.05, 0, 0], field_of_view: 76, distortion: [0.08, -0.05, 0, 0, 0.02]}
door: [4.6, 2.3]
wall_color: "#ecd9c0"
floor_color: "#cfa273"
sun: {heading: 160, elevation: 31}

windows:
  - {wall: west, span: [2.05, 3.3], heights: [0.62, 2.1]}

furniture:
  rug: {kind: rug, at: [1.95, 2.15], size: [2.5, 1.75, 0.006], color: "#d9c8ac", accent: "#bd7558"}
  sofa: {kind: sofa, at: [1.85, 3.45], size: [0.82, 1.85, 0.8], heading: -90, color: "#6d9a94", accent: "#e9b64f"}
  coffee_table: {kind: table, at: [1.3, 2.12], size: [0.46, 0.78, 0.38], heading: -90, color: "#a9744a", accent: "#f6eedd"}
  pouf: {kind: pouf, at: [0.5, 1.8], size: [0.46, 0.46, 0.32], color: "#dba64e"}
  plant: {kind: plant, at: [0.48, 3.45], size: [0.75, 0.75, 1.3], color: "#c8734f"}
  lamp: {kind: lamp, at: [3.02, 3.64], size: [0.38, 0.38, 1.48], color: "#8a6a42", accent: "#ffe0b0"}
  shelves: {kind: shelves, at: [3.72, 3.73], size: [0.3, 0.85, 0.98], heading: -90, color: "#b98555"}
  fern: {kind: plant, at: [3.6, 3.72], lift: 0.98, size: [0.34, 0.34, 0.42], color: "#f3ead9"}
  large_picture: {kind: picture, at: [1.58, 3.885], lift: 1.05, size: [0.03, 0.68, 0.5], heading: -90, color: "#c8734f", accent: "#e9b64f"}
  small_picture: {kind: picture, at: [2.25, 3.885], lift: 1.1, size: [0.03, 0.34, 0.42], heading: -90, color: "#44566e", accent: "#d79a86"}
  near_curtain: {kind: curtain, at: [0.12, 1.92], lift: 0.36, size: [0.1, 0.3, 1.9], color: "#e2b196"}
  far_curtain: {kind: curtain, at: [0.12, 3.45], lift: 0.36, size: [0.1, 0.3, 1.9], color: "#e2b196"}

places:
  shelves: {at: [3.25, 3.1], heading: 55}
  window: {at: [0.5, 2.7], heading: 180}
  rug_edge: {at: [2.95, 2.7], heading: -130}
