image: room.pgm
mode: scale
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
