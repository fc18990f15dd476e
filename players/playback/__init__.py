"""One game that can be stepped and rewound."""
