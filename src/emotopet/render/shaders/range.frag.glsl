#version 330

in float depth;
out float metres;

void main() {
    metres = depth;
}
