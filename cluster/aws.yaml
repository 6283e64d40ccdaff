# A cluster of EC2 machines, for Ray's launcher (pip install boto3). Set the image (see Dockerfile),
# the region and two instance profiles. The role of WORKER_PROFILE must be able to use your bucket,
# and that of HEAD_PROFILE needs aws-head-policy.json, with its names filled in. Then:
#   ray up cluster/aws.yaml
#   ray exec cluster/aws.yaml 'ghmt translate s3://BUCKET/corpus/ -o s3://BUCKET/runs/corpus --address auto'
#   ray down cluster/aws.yaml
cluster_name: ghmt
max_workers: 8
idle_timeout_minutes: 2
# `ray up` hands the token to every node.
auth_mode: token

provider:
  type: aws
  region: us-west-2
  cache_stopped_nodes: false

auth:
  ssh_user: ubuntu

docker:
  image: REGISTRY/ghmt:0.2.0
  container_name: ghmt
  # Here the S3 client is to take its credentials from the instance profile.
  run_options: ["--env=AWS_EC2_METADATA_DISABLED=false", "--ulimit=nofile=65536"]

head_node_type: head
available_node_types:
  head:
    # The head runs only the driver. A worker's CPUs come from its instance type.
    resources: {CPU: 0}
    node_config:
      InstanceType: m7i.large
      BlockDeviceMappings: &disk
        - {DeviceName: /dev/sda1, Ebs: {VolumeSize: 140}}
      # The head launches the workers. Ray's default role lacks iam:PassRole for their profile.
      IamInstanceProfile: {Name: HEAD_PROFILE}
  translator:
    min_workers: 1
    max_workers: 8
    resources: {}
    node_config:
      InstanceType: c7i.4xlarge
      BlockDeviceMappings: *disk
      IamInstanceProfile: {Name: WORKER_PROFILE}
      # A machine that is taken back costs only its shards in flight.
      InstanceMarketOptions: {MarketType: spot}

setup_commands: []
head_setup_commands: []
# A second `ray up` runs these on machines where Ray is up already.
head_start_ray_commands:
  - ray stop
  - >-
    ray start --head --port=6379 --disable-usage-stats --include-dashboard=false
    --node-ip-address="$(hostname -I | cut -d' ' -f1)"
    --autoscaling-config=~/ray_bootstrap_config.yaml
worker_start_ray_commands:
  - ray stop
  - ray start --address="$RAY_HEAD_IP:6379" --node-ip-address="$(hostname -I | cut -d' ' -f1)"
