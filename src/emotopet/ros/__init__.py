"""Nodes, QoS and starting a rig. The only importer of rclpy."""
