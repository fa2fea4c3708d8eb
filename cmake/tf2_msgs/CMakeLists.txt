# The ROS wheels have no tf2_msgs. A type's hash comes from its name and fields alone, so this
# TFMessage is the same type as everybody else's.
cmake_minimum_required(VERSION 3.20)
project(tf2_msgs)

include(../messages.cmake)
compile_messages(geometry_msgs)

ament_package()
