cmake_minimum_required(VERSION 3.20)
project(emotopet)

option(EMOTOPET_MESSAGES_ONLY "Leave the Python code and its data for pip to install" OFF)

include(cmake/messages.cmake)
compile_messages(geometry_msgs sensor_msgs std_msgs)

if(NOT EMOTOPET_MESSAGES_ONLY)
  include(cmake/workspace.cmake)
endif()

ament_package()
