# The recipe for a lab's own ROS, from docs/install.md. Build it from the top of the checkout.
FROM ros:jazzy
SHELL ["/bin/bash", "-c"]

WORKDIR /pet_ws
COPY . src/emotopet
RUN source /opt/ros/jazzy/setup.bash \
    && apt-get update \
    && rosdep install --from-paths src --ignore-src -y \
    && UV_NO_CACHE=1 src/emotopet/scripts/setup \
    && colcon build \
    && rm -rf build log /var/lib/apt/lists/*

ENTRYPOINT ["/bin/bash", "-c", "source /pet_ws/install/setup.bash && exec \"$@\"", "--"]
CMD ["ros2", "launch", "emotopet", "demo.launch.py"]
