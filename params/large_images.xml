<?xml version="1.0" encoding="UTF-8"?>
<!--
  A Fast DDS profile for large images. The default shared-memory segment of 512 kB is smaller than one
  colour frame, so frames are lost or late. This adds a larger one, which takes precedence. The network
  transports and the discovery range stay as they are.

  cogvis uses it unless you have a profile of your own; then copy the descriptor into that. The segment
  belongs to the sender, so give it to the camera's driver too:

    export FASTRTPS_DEFAULT_PROFILES_FILE=$(ros2 pkg prefix cogvis)/share/cogvis/params/large_images.xml
-->
<dds xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <profiles>
    <transport_descriptors>
      <transport_descriptor>
        <transport_id>large_shared_memory</transport_id>
        <type>SHM</type>
        <segment_size>16777216</segment_size>
        <port_queue_capacity>2048</port_queue_capacity>
      </transport_descriptor>
    </transport_descriptors>
    <participant profile_name="large_images" is_default_profile="true">
      <rtps>
        <userTransports>
          <transport_id>large_shared_memory</transport_id>
        </userTransports>
        <!-- A process that starts on a busy machine misses its peers' greetings, and waits for the next: 3 s by default. -->
        <builtin>
          <discovery_config>
            <leaseAnnouncement><sec>0</sec><nanosec>500000000</nanosec></leaseAnnouncement>
          </discovery_config>
        </builtin>
        <!-- Its peers then all describe themselves at once, which overflows the default buffer. -->
        <listenSocketBufferSize>4194304</listenSocketBufferSize>
      </rtps>
    </participant>
    <!-- Histories grow on demand. By default each of a node's many services starts with 100 samples. -->
    <data_reader profile_name="lean_reader" is_default_profile="true">
      <topic><resourceLimitsQos><allocated_samples>2</allocated_samples></resourceLimitsQos></topic>
    </data_reader>
    <data_writer profile_name="lean_writer" is_default_profile="true">
      <topic><resourceLimitsQos><allocated_samples>2</allocated_samples></resourceLimitsQos></topic>
      <!-- A reader asks for what it has missed only after a heartbeat, which by default takes up to 3 s. -->
      <times>
        <heartbeatPeriod><sec>0</sec><nanosec>250000000</nanosec></heartbeatPeriod>
      </times>
    </data_writer>
  </profiles>
</dds>
