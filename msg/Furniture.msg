# Every piece of furniture in view.

std_msgs/Header header
Piece[] pieces
