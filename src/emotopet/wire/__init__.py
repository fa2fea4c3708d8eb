"""Messages to and from the model, for both rclpy's and rosbags' classes."""
